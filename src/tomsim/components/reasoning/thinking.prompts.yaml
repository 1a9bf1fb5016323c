# `view` is the agent's view. A note follows the usual context, when the agent then chooses.
cot_options: |
  Options:
  {% for option in options %}
  - {{ option }}
  {% endfor %}
cot: >
  What should {{ view.name }} do next? Think step by step about what each of them knows, and
  give the reasoning first, in at most four sentences.
cot_note: '{{ view.name }} reasons: {{ thought }}'

# Only what the agent takes the other to have in mind. A fact that the other lacks is left out.
# A sentence that was not read into a graph stands as it was written.
perspective_context: |
  This is how things look to {{ view.other_name }}.
  {{ view.shared_memories | map("sentence") | join(" ") }}
  {% for belief in view.attributed if belief.stance != "unaware" %}
  {% if belief.fact in view.nested_beliefs %}
  {{ belief.fact | sentence }}
  {% else %}
  {{ view.other_name }} {{ "wonders" if belief.stance == "wonders" else "believes that" }} {{ belief.fact.rstrip(".") }}.
  {% endif %}
  {% endfor %}
  {{ heard }}
perspective: Given only this, what does {{ view.other_name }} mean by these words? Answer in one sentence.
perspective_opening: '{{ view.other_name }} means that'
perspective_note: '{{ view.name }} works out what was meant: {{ thought }}'
