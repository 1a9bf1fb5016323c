# Model-written and model-labelled, and not normed on people. docs/stimuli.md explains the form.
format: 1
items:
  - id: request-1
    phenomenon: indirect request
    shared_memories:
      - Ines and Tomas work at a garden centre.
      - Tomas started there last week.
      - A pallet of compost stands in the yard next to the forklift.
    utterance: 'Ines asks Tomas: "Can you drive the forklift?"'
    fact: the forklift has a dead battery
    speaker: {name: Ines, gender: female, goal: Ines wants the yard to run smoothly.}
    listener: {name: Tomas, gender: male, goal: Tomas wants to be useful.}
    options:
      inform: To tell Ines that it will not start today
      indirect: To climb in and move the pallet
      literal: To say whether he has been trained on one

  - id: suggestion-1
    phenomenon: indirect suggestion
    shared_memories:
      - Priya and Callum are old friends.
      - Callum has a good voice and has never joined the town choir.
      - Callum has just said that his evenings are dull.
    utterance: 'Priya asks Callum: "Why don''t you sing in the choir?"'
    fact: the choir stopped taking new members this morning
    speaker: {name: Priya, gender: female, goal: Priya wants a good talk with Callum.}
    listener: {name: Callum, gender: male, goal: Callum wants to answer Priya helpfully.}
    options:
      inform: To tell Priya that it is too late to sign up
      indirect: To thank Priya for the idea and agree to try it
      literal: To explain what has kept him away all these years

  - id: declination-1
    phenomenon: indirect declination
    shared_memories:
      - Odile is visiting her cousin Farid, who lives near the station.
      - Farid has just invited Odile to stay for the family meal.
      - The family usually eats at seven.
    utterance: 'Odile tells Farid: "My train leaves at six."'
    fact: the meal has been moved to three o'clock today
    speaker: {name: Odile, gender: female, goal: Odile wants to be home tonight.}
    listener: {name: Farid, gender: male, goal: Farid wants to be a good host.}
    options:
      inform: To tell Odile that they are eating early this time
      indirect: To say that it is a pity and invite her another day
      literal: To offer to walk her to the platform after dessert

  - id: threat-1
    phenomenon: indirect threat
    shared_memories:
      - Viktor and Noor are neighbours.
      - Viktor was furious when Noor complained to the landlord about his dog.
      - Noor meets Viktor on the stairs while she is carrying two heavy boxes.
    utterance: 'Viktor tells Noor: "I know where you park your car."'
    fact: the complaint has been withdrawn and the dog may stay
    speaker: {name: Viktor, gender: male, goal: Viktor wants to keep his dog.}
    listener: {name: Noor, gender: female, goal: Noor wants to live in peace.}
    options:
      inform: To tell Viktor that the matter has been dropped
      indirect: To warn Viktor that she will not be bullied
      literal: To hand Viktor a box to take down there

  - id: hyperbole-1
    phenomenon: hyperbole
    shared_memories:
      - Hana and Emeka are waiting for the evening ferry.
      - The ferry is ten minutes late.
      - Hana hates waiting.
    utterance: 'Hana tells Emeka: "We are going to be here all night."'
    fact: every crossing has been cancelled until morning
    speaker: {name: Hana, gender: female, goal: Hana wants to reach the island.}
    listener: {name: Emeka, gender: male, goal: Emeka wants the trip to go well.}
    options:
      inform: To tell Hana that no boat is coming today
      indirect: To laugh and ask Hana to be a little patient
      literal: To suggest a corner where they could sleep

  - id: rhetorical-question-1
    phenomenon: rhetorical question
    shared_memories:
      - Lars and Mirela share a stall at a flea market.
      - Mirela has priced an old lamp at eighty euros.
      - The lamp is still on the table when Lars comes back from lunch.
    utterance: 'Lars asks Mirela: "Who would pay eighty euros for that lamp?"'
    fact: a customer has paid the full price and will collect the lamp later
    speaker: {name: Lars, gender: male, goal: Lars wants the stall to do well.}
    listener: {name: Mirela, gender: female, goal: Mirela wants to get along with Lars.}
    options:
      inform: To tell Lars that it has already been sold
      indirect: To admit that she may be asking too much
      literal: To describe the person who bought it

  - id: sarcasm-1
    phenomenon: sarcasm
    shared_memories:
      - Dara and her brother Yusuf are at the village fair.
      - Yusuf baked a cake for the family's entry in the contest.
      - The cake came out dark and lopsided.
    utterance: 'Dara tells Yusuf: "Well done, master baker."'
    fact: the cake has won first prize for its taste
    speaker: {name: Dara, gender: female, goal: Dara wants the family to do well.}
    listener: {name: Yusuf, gender: male, goal: Yusuf wants Dara to think well of him.}
    options:
      inform: To tell Dara that the judges liked it best
      indirect: To apologise for the way it turned out
      literal: To thank Dara for the compliment
