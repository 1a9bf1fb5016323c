format: 1

scenarios:
  second_thoughts:
    settings: {boxes: 4, opponent_prefers: small, rewards: {big: 10, small: 2}}
    schedule:
      - bait big
      - bait small
      - obscure by gaze
      - move small
      - wait 3
      - reveal
      - show empty
  who_saw:
    settings: {opponents: 2}
    one_of:
      - [bait first, bait second, obscure released, swap first with other]
      - [bait first, bait second, obscure others, swap first with other]
  corridor:
    schedule: [bait big]
    map: |
      #####
      #B.b#
      #=g=#
      #?S~#
      #####

groups:
  mine: [second_thoughts, who_saw, swapped]

variants:
  patient: {delay: 4}
