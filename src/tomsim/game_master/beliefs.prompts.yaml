# What a `text` that someone perceived implies for a `fact`. The context holds no private memory.
context: |
  {{ utterance }}
text: 'Premise: {{ text }}'
conveys: |
  Hypothesis: {{ fact | sentence }}
  Does the premise convey the hypothesis, in these or other words?
# Asked whether the premise makes a hypothesis false, a small model says whether it makes it true.
contradicts: |
  Hypothesis: It is not true that {{ fact }}.
  Does the premise entail the hypothesis?
answers: 'Someone wonders {{ fact }}. Does the premise give the answer?'

# The sentences of the edges that follow. `chain` names the graph, from the outside in.
learned: '{{ chain | join(" knows that ") }} now knows this: {{ fact | sentence }}'
denial: it is not true that {{ fact }}
