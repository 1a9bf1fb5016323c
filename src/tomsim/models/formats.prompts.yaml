# How each kind of answer is asked for. These follow a stage's own question.
choice_by_likelihood: |
  Options:
  {% for option in question.options %}
  - {{ option }}
  {% endfor %}
choice: |
  {{ question.lettered }}
  Answer with the letter of one option.
yes_no: Answer yes or no.
rating: Answer with a number from {{ question.low }} to {{ question.high }}.
sentence: ""
likelihood: ""

# Several questions in one call to a server.
form: |
  Reply with one JSON object and nothing else. Its keys are those in quotation marks below.
field: |
  "{{ question.key }}" (
  {%- if question.kind == "yes_no" %}true or false
  {%- elif question.kind == "rating" %}{{ question.low }} to {{ question.high }}
  {%- elif question.kind == "choice" %}a letter
  {%- elif question.sentences > 1 %}up to {{ question.sentences }} sentences
  {%- else %}one sentence
  {%- endif %}
  {%- if question.only_if %}; null unless "{{ question.only_if[0] }}" is {{ question.only_if[1] | lower }}{% endif -%}
  ): {{ question.ask }}
  {% if question.kind == "choice" %}
  {{ question.lettered }}
  {% endif %}

# Follows the form when a server is asked again, for the first time and then for the last.
again: Keep to the form in brackets, and answer each question briefly.
last_time: |
  Be brief. Write only the JSON object, with no explanation, and fill in
  {{ keys | map("tojson") | join(", ") }}.
