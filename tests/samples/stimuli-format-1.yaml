# Every later tomsim must read this file as it is.
format: 1
items:
  - id: printer
    phenomenon: indirect request
    shared_memories:
      - Ada and Ben share an office.
    utterance: 'Ada asks Ben: "Can you print in colour?"'
    fact: the toner has run out
    speaker: {name: Ada, gender: female, goal: Ada wants a poster., context: It is noon., extras: Ada stands.}
    listener: {name: Ben}
    options:
      inform: To tell Ada that nothing will come out today
      indirect: To send the poster to the printer
      literal: To say whether his account allows it
      wait: To stay silent
