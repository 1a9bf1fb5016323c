# A turn after the first. `expectations` holds the facts learned with --expectation.
context: |
  {{ personality }} {{ recollection }}

  {{ situation }}
  {% for part in (beliefs, expectations) if part %}
  {{ part }}
  {% endfor %}
  {{ observations }}
has_speech: Might {{ name }} say something to {{ other }} now?
speech: What does {{ name }} say to {{ other }} next? Give the exact words.
speech_opening: '{{ name }} says: "'
has_action: Does {{ name }} now do something other than talk or wait?
action: What does {{ name }} decide to do, other than talk? Begin with "{{ name }} decides to".
action_opening: '{{ name }} decides to'
