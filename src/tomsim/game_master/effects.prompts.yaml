# Asked for each agent (`name`) after each event.
context: |
  {{ scenario }}

  Event: {{ event }}
affected: Does this event concern {{ name }}?
knows: Is {{ name }} there to see or hear this event?
known: How does this event affect {{ name }}, as {{ name }} sees it? Answer with a full sentence.
unknown: How does this event affect {{ name }}, who does not know of it? Answer with a full sentence.
known_opening: As a result, {{ name }}
unknown_opening: Without knowing it, {{ name }}
