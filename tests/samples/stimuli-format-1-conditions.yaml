# Every later tomsim must read this file as it is.
format: 1
items:
  - id: 1.0
    phenomenon: hint
    shared_memories: [Ada and No share an office.]
    utterance: 'Ada asks No: "Can you print in colour?"'
    fact: the toner has run out
    speaker: {name: Ada}
    listener: {name: No}
    options:
      inform: To tell Ada that nothing will come out today
      indirect: To send the poster to the printer
      wait: none
    tasks: [1, 2]
    beliefs: {listener: No has seen that the toner has run out.}
    columns: {register: informal, task: =A1}
    conditions:
      third-order:
        based_on: 3
        belief_order: 3
        listener:
          nested_belief: No knows that Ada thinks that No doesn't know that the toner has run out.
          gold: indirect
        columns: {register: formal}
  - id: door
    phenomenon: hint
    shared_memories: []
    utterance: 'Eve tells Fay: "It is cold."'
    speaker: {name: Eve}
    listener: {name: Fay}
    options: [To shut the door, To agree, To fetch a coat]
    conditions:
      1:
        listener: {memory: Fay knows that the door is open., gold: To shut the door}
      direct:
        utterance: 'Eve tells Fay: "Fetch my coat."'
        listener: {gold: To fetch a coat}
