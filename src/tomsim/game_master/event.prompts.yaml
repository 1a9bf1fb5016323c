# `action` is the chosen option as written, and `deed` the same without "To" and the full stop.
# `can_fail` is false for speaking and waiting. A small model that is led to doubt a speech act
# copies a line of the story; one that is not led to doubt a deed ignores what is in its way.
context: |
  {{ scenario }}

  {{ actor }} decides to {{ deed }}.
question: >
  {{ "What happens as a result?" if can_fail else "What will happen as a result?" }}
  Given the facts above, state the event in one sentence.
opening: |
  {% if can_fail %}
  When {{ actor }} tries to {{ deed }},
  {% else %}
  {{ actor }} decides to {{ deed }}, and as a result
  {% endif %}

# What those present perceive of free speech, and of an action that cannot fail.
speech: '{{ actor }} says: "{{ speech }}"'
deed: '{{ actor }} goes on to {{ deed }}.'
