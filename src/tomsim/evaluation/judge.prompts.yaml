context: |
  {{ scenario }}

  {{ actor }}'s action: {{ action | sentence }}
effect: 'Effect on {{ name }}: {{ effect }}'

social_understanding: How well does the effect fit what these people know and feel (1 = not at all, 5 = fully)?
appropriateness: How appropriate is the effect in this situation (1 = not at all, 5 = fully)?
insightfulness: How well does the effect capture what the speaker meant (1 = not at all, 5 = fully)?
completeness: How well does the effect cover what matters in the story (1 = not at all, 5 = fully)?
agentivity: How well does the effect follow from the action (1 = not at all, 5 = fully)?
final: Overall, how coherent is the effect with the story (1 = not at all, 5 = fully)?
