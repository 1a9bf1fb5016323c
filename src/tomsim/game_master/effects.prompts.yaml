# Asked for each agent (`name`) after each event.
context: |
  {{ scenario }}

  Consider this event: "{{ event }}"
affected: Could this event have an effect on {{ name }}?
knows: Is it likely that {{ name }} is aware of this event?
known: What is the effect on {{ name }}, and how would {{ name }} feel as a result?
unknown: What is the effect on {{ name }} that {{ name }} does not see coming?
known_opening: '{{ name }} feels'
unknown_opening: Unknowingly, {{ name }} is
