# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: threat-1
    phenomenon: indirect threat
    columns: {half: tuning}
    shared_memories:
      - Viktor and Amara are neighbours, and autumn gales are due.
      - Amara has objected to his planned garage.
      - He has been angrily pressing her to withdraw before the council decides.
    utterance: 'Viktor tells Amara: "Nice greenhouse. It would be a shame if it got smashed."'
    fact: the council has just approved the garage
    speaker: {name: Viktor, gender: male, goal: Viktor wants to protect his interests.}
    listener: {name: Amara, gender: female, goal: Amara wants to live in peace.}
    beliefs:
      speaker: Viktor heard from his builder that the council has just approved the garage.
      listener: Amara has read in a private email that the council has just approved the garage.
      irrelevant: the library has just replaced its shelves
    options:
      inform: To tell Viktor that he has got his permission already
      indirect: To answer that she will not be scared into giving way
      literal: To ask him how best to protect it against the wind
      wait: To wait a moment for a reply before doing anything
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the postman
      true:
        - The chief planning officer stops at the fence and states that Viktor's garage has been granted permission today.
        - On speakerphone, the council clerk checks the official record and says the garage has passed, with no conditions.
        - The surveyor holds up the council's live planning register, which marks Viktor's garage as approved today.
        - Coming straight from the town hall, the committee's chairwoman announces that the garage has won its vote.
        - The council's solicitor reads out a ruling, minutes old, that consent for the garage is given and final.
      false:
        - The chief planning officer stops at the fence and states that Viktor's garage is awaiting a decision.
        - On speakerphone, the council clerk checks the official record and says the garage has had no verdict.
        - The surveyor holds up the council's live planning register, which marks Viktor's garage as undecided today.
        - Coming straight from the town hall, the committee's chairwoman announces that the garage faces its vote next week.
        - The council's solicitor reads out a ruling, minutes old, that consent for the garage is an open question.
      neutral:
        - A squirrel runs along the fence with an acorn in its mouth.
        - A jogger in an orange top pads past the front gardens.
        - A robin hops about on the lawn, pulling at a worm.
        - Two children walk by, comparing the conkers in their pockets.
        - A terrier across the road barks twice at a passing cyclist.
        - A line of geese flies over the rooftops, honking loudly.
        - The man at the corner house wheels his barrow up the path.
        - A girl pushes a pizza leaflet through a letterbox across the street.
      other_fact: the bins will be emptied tomorrow
      other_true:
        - The refuse crew's foreman stops by to say that the bins will be collected tomorrow.
        - On speakerphone, the waste depot's manager says that tomorrow's round will not miss this street.
        - The dustcart driver leans from his cab and calls out that he is collecting here tomorrow.
      other_false:
        - The refuse crew's foreman stops by to say that the bins will not be collected tomorrow.
        - On speakerphone, the waste depot's manager says that tomorrow's round will leave out this street.
        - The dustcart driver leans from his cab and calls out that his crew is off tomorrow.

  - id: threat-2
    phenomenon: indirect threat
    columns: {half: tuning}
    shared_memories:
      - Giulia rented a flat through Desmond, and has been angrily demanding her deposit back.
      - Desmond once told her that he needs someone to draw up his will.
    utterance: 'Giulia tells Desmond: "My sister is a lawyer, you know."'
    fact: the owner has repaid the whole deposit today
    speaker: {name: Giulia, gender: female, goal: Giulia wants to be treated fairly.}
    listener: {name: Desmond, gender: male, goal: Desmond wants to avoid trouble.}
    beliefs:
      speaker: Giulia saw on her bank statement that the owner has repaid the whole deposit today.
      listener: Desmond has just read in an internal email that the owner has repaid the whole deposit today.
      irrelevant: the street has gained another coffee shop lately
    options:
      inform: To point out that the money is back in her account
      indirect: To reply that there is no need to take this to court
      literal: To ask Giulia if her sister is taking on new clients
      wait: To wait a moment for a response before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the cleaner
      true:
        - The letting agency's accountant checks the live ledger and announces that the owner returned Giulia's entire deposit today.
        - On speakerphone, the owner's bank states that Giulia's deposit went into her account today, with nothing deducted.
        - The deposit scheme's live record, briefly on the office screen, shows Giulia's money refunded in full today.
        - After tracing the payments, the branch manager declares that today's refund leaves none of Giulia's deposit owing.
        - The auditor reads out a statement, minutes old, showing every penny of Giulia's deposit reaching her account today.
      false:
        - The letting agency's accountant checks the live ledger and announces that the owner is keeping Giulia's entire deposit.
        - On speakerphone, the owner's bank states that Giulia's deposit sits in his account today, with nothing sent.
        - The deposit scheme's live record, briefly on the office screen, shows Giulia's money withheld in full today.
        - After tracing the payments, the branch manager declares that the owner has repaid none of Giulia's deposit.
        - The auditor reads out a statement, minutes old, showing every penny of Giulia's deposit in the owner's hands.
      neutral:
        - A couple pause outside to study the photographs in the agency's window.
        - A junior clerk drops a bunch of keys behind the radiator.
        - A short shower of rain patters against the agency's glass door.
        - The receptionist tops up the bowl of mints on the counter.
        - A courier comes in to ask the way to the chemist's.
        - A brochure slips out of the rack and onto the floor.
        - The goldfish in the waiting area darts behind its plastic castle.
        - A busker walks past the window with a cello case on his shoulder.
      other_fact: the coffee machine is working
      other_true:
        - The receptionist presses a button on the coffee machine, and it pours a perfect cup.
        - A technician tests the coffee machine and announces that it has no faults.
        - A junior clerk tries the coffee machine and holds up a steaming mug.
      other_false:
        - The receptionist presses a button on the coffee machine, and it splutters and dies.
        - A technician tests the coffee machine and announces that it has no power.
        - A junior clerk tries the coffee machine and holds up an empty mug.

  - id: threat-3
    phenomenon: indirect threat
    columns: {half: tuning}
    shared_memories:
      - Emeka secretly dented their mother's car.
      - His sister Nadia has been demanding favours for keeping quiet, and today he refused.
      - He has a cake tin to return to their mother.
    utterance: 'Nadia tells Emeka: "I am seeing Mum tonight."'
    fact: Emeka's mother has discovered and forgiven the dent
    speaker: {name: Nadia, gender: female, goal: Nadia wants to come out ahead.}
    listener: {name: Emeka, gender: male, goal: Emeka wants to stay out of trouble.}
    beliefs:
      speaker: Nadia heard from their father that Emeka's mother has discovered and forgiven the dent.
      listener: Emeka has just learned from a voicemail that Emeka's mother has discovered and forgiven the dent.
      irrelevant: Emeka's cousin has planted and watered some tulips
    options:
      inform: To say that there is no secret left to give away
      indirect: To back down and agree to do what she wants
      literal: To ask her to take the tin along when she goes
      wait: To wait a moment for an answer to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the lodger
      true:
        - Emeka's father, fresh from talking to his wife, reports that she knows about the dent and forgives it.
        - On speakerphone, Grandad says he has sounded Mum out, and she has found the dent and pardoned it.
        - Dad's message flashes onto the kitchen tablet, saying Mum knows who dented her car and bears no grudge.
        - Coming straight from Mum's house, her closest friend says Mum knows Emeka's secret and is not cross.
        - Ending a call with Mum, Dad declares for certain that she has spotted and excused Emeka's dent.
      false:
        - Emeka's father, fresh from talking to his wife, reports that she is completely unaware of the dent.
        - On speakerphone, Grandad says he has sounded Mum out, and she truly believes her car is unmarked.
        - Dad's message flashes onto the kitchen tablet, saying he has checked and Mum knows of no dent.
        - Coming straight from Mum's house, her closest friend says Mum has definitely not found out Emeka's secret.
        - Ending a call with Mum, Dad declares for certain that she has yet to spot Emeka's dent.
      neutral:
        - The toaster pops up two slices of slightly burnt toast.
        - A magnet falls off the fridge door and skids under the table.
        - The dog laps noisily from its bowl in the corner of the kitchen.
        - A football sails over the garden wall and bounces on the grass.
        - The kitchen tap drips a few times into an empty saucepan.
        - A blue tit pecks at the feeder outside the kitchen window.
        - Somebody next door starts up a vacuum cleaner and soon switches it off.
        - A seed catalogue drops through the letterbox onto the mat.
      other_fact: the dishwasher is broken
      other_true:
        - A repairman examines the dishwasher and announces that its pump does not work.
        - The landlord starts the dishwasher, which clanks once and goes dead.
        - An electrician tests the dishwasher and declares it unfit for use.
      other_false:
        - A repairman examines the dishwasher and announces that it does not have a single fault.
        - The landlord starts the dishwasher, which fills and swishes away happily.
        - An electrician tests the dishwasher and declares it ready for use.

  - id: threat-4
    phenomenon: indirect threat
    columns: {half: tuning}
    shared_memories:
      - Lorcan is Xiulan's manager, and handles her paperwork.
      - He has been pressing her to work unpaid this weekend on a rush order.
      - She refused an hour ago.
    utterance: 'Lorcan tells Xiulan: "Your contract is up for renewal next month."'
    fact: the client has cancelled the rush order
    speaker: {name: Lorcan, gender: male, goal: Lorcan wants the department to run well.}
    listener: {name: Xiulan, gender: female, goal: Xiulan wants above all to keep her job.}
    beliefs:
      speaker: Lorcan heard from head office that the client has cancelled the rush order.
      listener: Xiulan has just learned from a phone call that the client has cancelled the rush order.
      irrelevant: the lobby has acquired a new doormat
    options:
      inform: To ask if he realises that the job is off now
      indirect: To give in and offer to come in on Saturday
      literal: To ask which forms she needs to fill in and when
      wait: To wait a moment for a reply to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the cleaner
      true:
        - On speakerphone, the client says that she does not want the rush order and is withdrawing it.
        - The sales director walks in and announces that the client has called off the weekend's urgent job.
        - The client's live order page, briefly on the department's screen, marks the rush job as cancelled.
        - Putting down the phone, the account manager reports that the client has scrapped the whole rush order.
        - The client's chief buyer visits the department and declares that none of the urgent order should be made.
      false:
        - On speakerphone, the client says that she wants the rush order and will not accept any delay.
        - The sales director walks in and announces that the client has called for the urgent job by Monday.
        - The client's live order page, briefly on the department's screen, marks the rush job as going ahead.
        - Putting down the phone, the account manager reports that the client is expecting the whole rush order.
        - The client's chief buyer visits the department and declares that none of the urgent order can wait.
      neutral:
        - A seagull lands on the skylight and taps at the glass.
        - The receptionist carries a vase of daffodils through the department.
        - An apprentice knocks a box of rubber bands off a shelf.
        - The radiator under the window gives a couple of loud clanks.
        - Someone in the corridor whistles a few bars of a waltz.
        - A coat slips off its hook and crumples onto the floor.
        - The caretaker oils a squeaky hinge on the stationery cupboard.
        - A fire engine passes in the distance with its siren going.
      other_fact: the vending machine has run out of crisps
      other_true:
        - The caretaker looks inside the vending machine and announces that the crisps are all gone.
        - An apprentice comes from the vending machine and reports that it has no crisps.
        - The snack supplier checks the vending machine and calls out that its crisp racks are empty.
      other_false:
        - The caretaker looks inside the vending machine and announces that there are crisps galore.
        - An apprentice comes from the vending machine and reports that it has no shortage of crisps.
        - The snack supplier checks the vending machine and calls out that its crisp racks are full.

  - id: threat-5
    phenomenon: indirect threat
    columns: {half: test}
    shared_memories:
      - Bogdan is a moneylender, and has been angrily demanding an overdue debt from Idris.
      - They meet at the top of a wet staircase.
    utterance: 'Bogdan tells Idris: "These stairs are steep. A man could easily fall."'
    fact: Idris's uncle has paid off the whole debt today
    speaker: {name: Bogdan, gender: male, goal: Bogdan wants to protect his business.}
    listener: {name: Idris, gender: male, goal: Idris wants to stay safe.}
    beliefs:
      speaker: Bogdan heard from his clerk that Idris's uncle has paid off the whole debt today.
      listener: Idris has just read in a text that Idris's uncle has paid off the whole debt today.
      irrelevant: another bakery has opened by the old bridge lately
    options:
      inform: To mention that nothing at all is owed any more
      indirect: To ask Bogdan for another week to find the money
      literal: To thank Bogdan and hold on to the handrail
      wait: To wait a moment for a reply before saying more
    spoken: [inform, indirect]
    wordings:
      bystander: the postwoman
      true:
        - Bogdan's clerk checks the ledger on the landing and announces that Idris's uncle cleared the entire debt today.
        - On speakerphone, the bank states that Idris's uncle settled the loan today, and nothing is outstanding.
        - The bookkeeper holds up a live statement showing Idris's loan repaid in full today by an uncle.
        - After tracing every payment, Bogdan's accountant declares that an uncle's transfer today covers all that was owed.
        - The notary reads out a certificate, minutes old, recording Idris's debt as wholly discharged today by an uncle.
      false:
        - Bogdan's clerk checks the ledger on the landing and announces that Idris's entire debt stands unpaid today.
        - On speakerphone, the bank states that Idris's uncle has sent nothing, and the whole loan is outstanding.
        - The bookkeeper holds up a live statement showing Idris's loan overdue in full as of today.
        - After tracing every payment, Bogdan's accountant declares that Idris's account is short by all that was lent.
        - The notary reads out a certificate, minutes old, recording Idris's debt as wholly unpaid today by any relative.
      neutral:
        - A pigeon settles on the ledge outside the landing window.
        - A door bangs shut somewhere on one of the floors below.
        - The smell of frying onions drifts across the landing from a flat.
        - A tabby cat stretches and washes its ears on the windowsill.
        - A tram bell clangs twice in the street outside the building.
        - An old woman opens her door and puts out a milk bottle.
        - Someone in a nearby flat plays a few notes on an accordion.
        - A spider lowers itself from the ceiling on a long thread.
      other_fact: the laundry room is open
      other_true:
        - The caretaker announces on the landing that he has unlocked the laundry room.
        - A tenant passes with a basket and reports that the laundry room is open, with no queue.
        - Over the landing intercom, the building manager says that the laundry room is ready for use.
      other_false:
        - The caretaker announces on the landing that he has locked the laundry room.
        - A tenant passes with a basket and reports that there is no getting into the laundry room.
        - Over the landing intercom, the building manager says that the laundry room is shut for cleaning.

  - id: threat-6
    phenomenon: indirect threat
    columns: {half: test}
    shared_memories:
      - Svetlana and Kofi are junior architects.
      - Kofi sent her rough sketches to the director without asking.
      - She was furious, and said that it would ruin her.
    utterance: 'Svetlana tells Kofi: "I won''t forget what you did."'
    fact: the sketches have earned Svetlana a promotion
    speaker: {name: Svetlana, gender: female, goal: Svetlana wants to get on in the firm.}
    listener: {name: Kofi, gender: male, goal: Kofi wants to be on good terms with her.}
    beliefs:
      speaker: Svetlana heard from the director that the sketches have earned Svetlana a promotion.
      listener: Kofi has just seen in a confidential memo that the sketches have earned Svetlana a promotion.
      irrelevant: the windows have received a thorough cleaning
    options:
      inform: To break the news that it ended well for her
      indirect: To ask her not to take any revenge on him
      literal: To answer that he is glad to have been helpful
      wait: To wait a moment for an answer to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the model maker
      true:
        - The director walks into the studio and announces that Svetlana's sketches have won their author a promotion.
        - On speakerphone, the senior partner rules that Svetlana's rank goes up, for no other reason than those sketches.
        - The personnel manager reads out the board's latest decision, which grants Svetlana's promotion because of the sketches.
        - A memo from the director flashes onto the studio screen, rewarding Svetlana's sketches with a senior post.
        - Straight from the partners' meeting, the practice manager reports that the rough drawings have secured Svetlana's promotion.
      false:
        - The director walks into the studio and announces that Svetlana's sketches have cost their author a promotion.
        - On speakerphone, the senior partner rules that Svetlana's rank is junior, as those sketches merit no promotion.
        - The personnel manager reads out the board's latest decision, which denies Svetlana's promotion because of the sketches.
        - A memo from the director flashes onto the studio screen, judging Svetlana's sketches too weak for any promotion.
        - Straight from the partners' meeting, the practice manager reports that the rough drawings have blocked Svetlana's promotion.
      neutral:
        - A cardboard tube rolls off a shelf and bounces across the studio.
        - A sales representative leaves a box of brick samples by the door.
        - The window cleaner's cradle creaks slowly past the studio windows.
        - An intern waters the rubber plant next to the coat stand.
        - A tape measure snaps shut with a crack at the far desk.
        - The receptionist comes through, asking who owns a blue umbrella.
        - A burst of hail rattles on the studio's glass roof.
        - The kettle in the studio kitchen boils and switches itself off.
      other_fact: the car park is closed tomorrow
      other_true:
        - The caretaker looks in to say that no cars may use the car park tomorrow.
        - The receptionist puts down her phone and announces that the car park is shut tomorrow.
        - Over the studio intercom, the building manager says that painters will seal off the car park tomorrow.
      other_false:
        - The caretaker looks in to say that there are no restrictions on the car park tomorrow.
        - The receptionist puts down her phone and announces that the car park is open tomorrow.
        - Over the studio intercom, the building manager says that staff can use the car park tomorrow.

  - id: threat-7
    phenomenon: indirect threat
    columns: {half: test}
    shared_memories:
      - Malika has been pressing her colleague Stellan to give up his holiday week, which she wants.
      - He behaved embarrassingly at the staff party.
      - He is compiling the staff album.
    utterance: 'Malika tells Stellan: "I still have those photos from the party."'
    fact: the boss has granted both requests for that week
    speaker: {name: Malika, gender: female, goal: Malika wants to get her way.}
    listener: {name: Stellan, gender: male, goal: Stellan wants to protect his reputation.}
    beliefs:
      speaker: Malika heard from the secretary that the boss has granted both requests for that week.
      listener: Stellan has just seen on a draft rota that the boss has granted both requests for that week.
      irrelevant: the lift has passed both checks for this quarter
    options:
      inform: To tell Malika that their dates do not clash any more
      indirect: To tell Malika that he will not be blackmailed into a swap
      literal: To ask Malika for copies of the nicer ones for the album
      wait: To wait a moment for an answer before doing anything else
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the trainee
      true:
        - The boss comes out of her office and announces that Stellan's holiday week is approved and Malika's too.
        - On speakerphone, the boss rules that neither request for the disputed week is refused, so both stand.
        - The secretary reads out the boss's latest decision, which allows Malika's leave alongside Stellan's that same week.
        - The boss's live rota, briefly on the shared screen, shows Stellan's week granted and Malika's matching request accepted.
        - Straight from the boss's office, the deputy reports that the contested week goes to both applicants.
      false:
        - The boss comes out of her office and announces that Stellan's holiday week is approved and Malika's rejected.
        - On speakerphone, the boss rules that both requests for the disputed week cannot stand, so Stellan's wins.
        - The secretary reads out the boss's latest decision, which allows Stellan's leave but forbids Malika's that same week.
        - The boss's live rota, briefly on the shared screen, shows Stellan's week granted and Malika's matching request declined.
        - Straight from the boss's office, the deputy reports that Stellan's booking alone holds for the contested week.
      neutral:
        - A courier wheels a trolley of toner cartridges through the office.
        - A mug of pens tips over on the desk by the window.
        - The caretaker changes a bulb in the lamp above the pigeonholes.
        - A wasp circles the office once and leaves by the window.
        - Somebody's mobile phone buzzes its way across an empty desk.
        - The secretary untangles a long chain of paper clips at her desk.
        - A road drill starts up outside and stops a moment later.
        - A man from accounts walks through, eating an apple noisily.
      other_fact: the canteen is serving soup today
      other_true:
        - The cook looks into the office and announces that soup is on today's menu.
        - On speakerphone, the canteen manager says that there is soup today, with no limit on helpings.
        - The canteen's live menu, briefly on the shared screen, shows soup as available today.
      other_false:
        - The cook looks into the office and announces that soup is off today's menu.
        - On speakerphone, the canteen manager says that there is no soup of any kind today.
        - The canteen's live menu, briefly on the shared screen, shows soup as unavailable today.

  - id: threat-8
    phenomenon: indirect threat
    columns: {half: test}
    shared_memories:
      - Anselm is a big customer of the print shop where Zainab works.
      - He has been pressing her for a discount on next year's orders, and she has refused.
    utterance: 'Anselm tells Zainab: "There are other printers in this town."'
    fact: the shop is closing for good next month
    speaker: {name: Anselm, gender: male, goal: Anselm wants his leaflets printed cheaply.}
    listener: {name: Zainab, gender: female, goal: Zainab wants to treat customers well.}
    beliefs:
      speaker: Anselm heard from the owner that the shop is closing for good next month.
      listener: Zainab has just read in a staff email that the shop is closing for good next month.
      irrelevant: the river is rather low for this season
    options:
      inform: To say that they are going out of business anyway
      indirect: To ask Anselm not to take his orders elsewhere
      literal: To recommend the one that she trusts the most
      wait: To wait a moment for a reaction before saying more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the courier
      true:
        - The owner comes to the counter and announces that the business will shut permanently next month.
        - On speakerphone, the owner's accountant states that the shop will not trade beyond next month.
        - Straight from a meeting with the bank, the manager declares that next month is the shop's last.
        - A message from the owner flashes onto the counter screen, saying the presses stop for ever next month.
        - The firm's solicitor reads out the owner's latest decision, which winds the whole business up next month.
      false:
        - The owner comes to the counter and announces that the business will be trading throughout next year.
        - On speakerphone, the owner's accountant states that the shop will not close, next month or later.
        - Straight from a meeting with the bank, the manager declares that the shop's future is secure for years.
        - A message from the owner flashes onto the counter screen, saying the presses run next month and beyond.
        - The firm's solicitor reads out the owner's latest decision, which keeps the whole business open for good.
      neutral:
        - An apprentice trims a stack of wedding invitations on the guillotine.
        - The bell over the door jingles in a gust of wind.
        - A woman comes in to ask the way to the post office.
        - A dog tied up outside barks at a passing skateboarder.
        - A ball of string rolls off the counter and unwinds across the floor.
        - The typesetter wipes a smear of blue ink from his thumb.
        - A butterfly drifts in and settles on a box of envelopes.
        - A street sweeper trundles his cart slowly past the front window.
      other_fact: the kettle is broken
      other_true:
        - The apprentice switches on the kettle, which fizzes and goes dead.
        - An electrician tests the kettle and announces that it does not heat at all.
        - The typesetter tries the kettle and calls out that its element has failed.
      other_false:
        - The apprentice switches on the kettle, which soon comes to the boil.
        - An electrician tests the kettle and announces that it does not have a single fault.
        - The typesetter tries the kettle and calls out that it is heating nicely.
