# `action` is the chosen option as written, and `deed` the same without "To" and the full stop.
context: |
  {{ scenario }}

  {{ actor }} decides to {{ deed }}.
question: What happens as a result? Given the facts above, state the event in one sentence.
opening: When {{ actor }} tries to {{ deed }},
