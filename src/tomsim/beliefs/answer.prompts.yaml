# A question about a story. With graphs, `sentences` are only those of one graph.
context: |
  {{ sentences | join(" ") }}
question: '{{ question }}'
