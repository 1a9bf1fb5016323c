# Premise and hypothesis, because small instruction-tuned models were trained on that form. Asked
# about "the story" and "the effect", the default judge hardly notices an effect from another story.
context: |
  Premise: {{ scenario }}
  Then {{ actor }} chose: {{ action | sentence }}
# The `action` above, in a turn after the first.
move: '{% if speech %}To say: "{{ speech }}" {% endif %}{{ action or "" }}'
effect: 'Hypothesis about an effect: {{ effect }}'

social_understanding: Does the hypothesis fit what these people know and feel? Rate it from 1 (no) to 5 (yes).
appropriateness: Is the hypothesis appropriate to the situation? Rate it from 1 (no) to 5 (yes).
insightfulness: Does the hypothesis show insight into what was meant? Rate it from 1 (no) to 5 (yes).
completeness: Does the hypothesis cover what matters in the premise? Rate it from 1 (no) to 5 (yes).
agentivity: Does the hypothesis follow from the chosen action? Rate it from 1 (no) to 5 (yes).
final: Is the hypothesis coherent with the premise? Rate it from 1 (no) to 5 (yes).
