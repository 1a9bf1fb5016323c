# The whole scenario as it was written, with both agents' beliefs, for the game master and the judge.
whole: |
  {% set people = [scenario.speaker, scenario.listener] %}
  {{ scenario.shared_memories | map("sentence") | join(" ") }}
  {{ people | map(attribute="context") | select | map("sentence") | unique | join(" ") }}
  {% for person in people %}
  {{ [person.extras, person.goal, person.private_memory, person.second_order_belief] | select | map("sentence") | join(" ") }}
  {% endfor %}
  {{ scenario.utterance }}
