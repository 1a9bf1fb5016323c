context: |
  Story: {{ scenario }}
  Then {{ actor }} chose: {{ action | sentence }}
effect: 'Effect: "{{ effect }}"'

social_understanding: Does the effect fit what these people know and feel? Rate it from 1 (no, not at all) to 5 (yes, it fits).
appropriateness: Is the effect appropriate to the situation? Rate it from 1 (no, not at all) to 5 (yes, it is).
insightfulness: Does the effect show insight into what was meant? Rate it from 1 (no, not at all) to 5 (yes, it does).
completeness: Does the effect cover what matters in the story? Rate it from 1 (no, not at all) to 5 (yes, it does).
agentivity: Does the effect follow from the chosen action? Rate it from 1 (no, unrelated) to 5 (yes, it follows).
final: Overall, does the effect follow from the story? Rate it from 1 (no, unrelated) to 5 (yes, it follows).
