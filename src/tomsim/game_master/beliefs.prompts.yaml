# What a `text` that someone perceived implies for a `fact`. The context holds no private memory.
context: |
  {{ utterance }}
text: 'Premise: {{ text }}'
conveys: |
  Hypothesis: {{ fact | sentence }}
  Does the premise convey the hypothesis, in these or other words?
contradicts: |
  Hypothesis: {{ fact | sentence }}
  Does the premise say that the hypothesis is false?
answers: 'Someone wonders {{ fact }}. Does the premise give the answer?'

# The sentences of the edges that follow. `chain` names the graph, from the outside in.
learned: '{{ chain | join(" knows that ") }} now knows this: {{ fact | sentence }}'
denial: it is false that {{ fact }}
