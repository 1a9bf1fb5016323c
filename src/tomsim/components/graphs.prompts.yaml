# What an agent with the BeliefGraphs component is told before it acts. `held` are its beliefs of
# where things and people are. `others` has, for each person, what differs in its graph of them.
told: |
  {% if held %}
  {{ name }} believes this: {{ held | join(" ") }}
  {% endif %}
  {% for person, differs in others.items() %}
  {% if differs.thinks %}
  {{ name }} thinks that {{ person }} believes this: {{ differs.thinks | join(" ") }}
  {% endif %}
  {% if differs.missed %}
  {{ name }} thinks that {{ person }} does not know this: {{ differs.missed | join(" ") }}
  {% endif %}
  {% endfor %}
