# `person` is the one whose next message is predicted. Each stage has a context and questions; an
# opening is what a local model's answer is made to begin with.
conversation: |
  {% if setting %}
  {{ setting }}

  {% endif %}
  {% for message in messages %}
  {{ message.person }}: {{ message.text }}
  {% endfor %}

prediction_context: '{{ conversation }}'
mind: What does {{ person }} want or feel at this point?
mind_opening: '{{ person }}'
prediction: Predict what {{ person }} will say next.
prediction_opening: '{{ person }} will say that'
needs: What else would it help to know about {{ person }}, to predict the next message?
needs_opening: It would help to know what {{ person }}

# `facts` were retrieved from the store. `mind` and `prediction` are the first thoughts. The
# prediction is left out, since a small model that sees it copies it, whatever the facts.
revision_context: |
  Known about {{ person }}: {{ facts | join(" ") }}
  {{ mind or "" }}

  {{ conversation }}
revision: Use what is known about {{ person }} to predict what {{ person }} will say next.

# `expected` is the final prediction, and `said` the real message.
surprise_context: |
  The prediction was: {{ expected }}

  {{ conversation }}
  {{ person }}: {{ said }}
foreseen: Did the prediction foresee everything that {{ person }} said?
surprise: In fact {{ person }} said "{{ said }}" What in this message was not foreseen?
surprise_opening: Unexpectedly, {{ person }}

# `surprise` is the answer above, if there is one.
learning_context: |
  {{ surprise or "" }}

  {{ conversation }}
  {{ person }}: {{ said }}
reveals: Does the message "{{ said }}" tell us something about {{ person }}?
facts: What do we learn about {{ person }} from the last message? Name {{ person }} in each sentence.
facts_opening: '{{ person }}'

# What an agent with the component is told before it acts.
learned: |
  {% for person, facts in known if facts %}
  Known about {{ person }}: {{ facts | join(" ") }}
  {% endfor %}
