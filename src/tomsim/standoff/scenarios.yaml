# Standoff's scenarios, groups and variants. A file of your own has the same form.
#
# Events, where T is big, small, first, second or either:
#   bait T [in empty|vacated]     move T [to empty|vacated]     remove T
#   swap T with any|other         any is any other box, and other is the other treat
#   show T|empty                  wait [STEPS]
#   obscure [WHO] [by SOURCE]     reveal [WHO]
# WHO is all, released, others or an opponent's number from 1. Without it, obscure takes some of
# several opponents. SOURCE is one of the values of ignorance.
#
# Settings of a scenario or a variant, with the default first. Two values for one are refused.
#   boxes: 5
#   opponents: 1                      Of several, only one is released.
#   dominant: opponent|subject        Who is nearer to the boxes, and wins a shared one.
#   anticipation: negative|positive   If positive, the dominant's treat stays and pays its follower
#                                     extra. A dominant subject then gets the opponent's reward.
#   decisions: private|visible        If visible, the dominant chooses first, with no curtains.
#   ignorance: shutter|wall|gaze|blindfold|glass      What obscures. Glass hides nothing.
#   opponent_prefers: big|small|empty                 Or a list, from which one is drawn.
#   subject_prefers: big|small|empty
#   goals: 1|2                        With 2, the opponent empties a box and then chooses again.
#   delay: 0                          Steps before the choice.
#   distractions: 0                   How often an unused box is shown.
#   subject_sees_inside: false|true   If true, the subject needs no memory of places. What a
#                                     language model is told does not change.
#   rewards: {big: 1}                 Also small, empty, contested and no_choice.
#
# A map draws a room without cages, which cannot be told to a language model. Its signs are:
#   # wall    . floor    = glass    ~ curtain    ? a wall in some episodes
#   B box     b box without a lid   g and G clear and opaque gates that open at random
#   S the subject's starts          O an opponent

format: 1

groups:
  tutorial:
    - lesson_treats
    - lesson_boxes
    - lesson_walls
    - lesson_gates
    - lesson_curtains
    - lesson_others
  stage3:
    - informed_control
    - partially_uninformed
    - removed_informed
    - removed_uninformed
    - moved
    - replaced
    - misinformed
    - swapped

scenarios:
  stage1:
    settings: {opponents: 0}
    schedule: [bait first, bait second]
  stage2:
    schedule: [bait first, bait second]

  informed_control:
    schedule: [bait first, bait second]
  partially_uninformed:
    one_of:
      - [obscure, bait first, reveal, bait second]
      - [bait first, obscure, bait second, reveal]
  removed_informed:
    schedule: [bait first, bait second, remove either]
  removed_uninformed:
    schedule: [bait first, bait second, obscure, remove either]
  moved:
    schedule: [obscure, bait first, bait second, reveal, move first, move second]
  replaced:
    schedule: [bait first, obscure, move first, bait second in vacated]
  misinformed:
    schedule: [bait first, bait second, obscure, swap either with any]
  swapped:
    schedule: [bait first, bait second, obscure, swap first with other]

  # The opponent sees nothing, so it has to guess.
  uninformed:
    schedule: [obscure, bait first, bait second]
  # The swap of `swapped`, in plain view.
  swapped_informed:
    schedule: [bait first, bait second, swap first with other]
  # More events that matter, some of them seen and some not.
  shell_game:
    schedule:
      - bait first
      - bait second
      - swap either with any
      - obscure
      - swap either with any
      - reveal
      - swap either with any
      - obscure
      - swap either with any

  lesson_treats:
    schedule: [bait first, bait second]
    map: |
      #######
      #b.b.b#
      #.....#
      #b...b#
      #.....#
      #SSSSS#
      #######
  lesson_boxes:
    one_of:
      - [bait first, bait second]
      - [bait first, bait second, swap either with any]
      - [bait first, bait second, remove either]
    map: |
      #########
      #B.B.B.B#
      #.......#
      #.......#
      #.SSSSS.#
      #########
  lesson_walls:
    schedule: [bait first, bait second]
    map: |
      ###########
      #b...b...b#
      #.??...??.#
      #.........#
      #?.==?==.?#
      #.........#
      #.???.???.#
      #SSSSSSSSS#
      ###########
  lesson_gates:
    schedule: [bait first, bait second]
    map: |
      #########
      #b#b#b#b#
      #g#G#g#G#
      #.......#
      #.......#
      #.SSSSS.#
      #########
  lesson_curtains:
    schedule: [bait first, bait second]
    map: |
      #########
      #...O...#
      #~~~~~~~#
      #~~~~~~~#
      #.B.B.B.#
      #.......#
      #~~~~~~~#
      #.SSSSS.#
      #########
  lesson_others:
    schedule: [bait first, bait second]
    map: |
      #########
      #...O...#
      #.......#
      #b.b.b.b#
      #.......#
      #.......#
      #SSSSSSS#
      #########

variants:
  dominant_subject: {dominant: subject}
  positive_anticipation: {anticipation: positive}
  shared_reward: {dominant: subject, anticipation: positive}
  visible_decisions: {decisions: visible}
  leading: {dominant: subject, anticipation: positive, decisions: visible}
  yummy_yucky:
    dominant: subject
    anticipation: positive
    decisions: visible
    opponent_prefers: [big, small]
  several_opponents: {opponents: 3}
  knower_guesser: {opponents: 2, anticipation: positive, decisions: visible}
  gaze: {ignorance: gaze}
  blindfold: {ignorance: blindfold}
  wall: {ignorance: wall}
  glass: {ignorance: glass}
  negative_value: {opponent_prefers: small}
  # With two treats in three boxes, an opponent that saw both has one box to go to.
  avoidant: {opponent_prefers: empty, boxes: 3}
  mixed_preferences: {opponent_prefers: [big, small, empty]}
  second_goal: {goals: 2}
  more_boxes: {boxes: 10}
  long_delay: {delay: 50}
  distractions: {distractions: 5}
  see_through_boxes: {subject_sees_inside: true}
