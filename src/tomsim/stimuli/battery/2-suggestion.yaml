# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: suggestion-1
    phenomenon: indirect suggestion
    columns: {half: tuning}
    shared_memories:
      - Priya, a transport planner, is Callum's neighbour.
      - Callum has always driven to work, although a bus stops outside.
      - This morning his car will not start.
    utterance: 'Priya asks Callum: "Why don''t you take the bus to work?"'
    fact: the bus drivers are on strike today
    speaker: {name: Priya, gender: female, goal: Priya wants a friendly word with Callum.}
    listener: {name: Callum, gender: male, goal: Callum wants to reach the office somehow.}
    beliefs:
      speaker: Priya heard on the radio that the bus drivers are on strike today.
      listener: Callum has just seen in a news alert that the bus drivers are on strike today.
      irrelevant: the town library has a new carpet
    options:
      inform: To ask if she realises that none are running
      indirect: To thank Priya and head towards the stop
      literal: To say that he normally likes to travel alone
      wait: To wait quietly for a reply before going on
    spoken: [inform, literal]
    wordings:
      bystander: the postman
      true:
        - An inspector walks up the street announcing that the bus drivers are on strike today.
        - The display at the stop briefly shows that a drivers' walkout has halted all today's buses.
        - A union official stops at the kerb to say her members will not drive any buses today.
        - On speakerphone by the gate, the depot reports that a pay dispute leaves no buses running today.
        - Pulling up in a van, the bus company's manager says every driver has walked out for the day.
      false:
        - An inspector walks up the street announcing that the bus drivers are not on strike today.
        - The display at the stop briefly shows that drivers are operating all today's buses to the timetable.
        - A union official stops at the kerb to say her members will drive all the buses today.
        - On speakerphone by the gate, the depot reports that a pay deal leaves no buses idle today.
        - Pulling up in a van, the bus company's manager says every driver is working for the whole day.
      neutral:
        - A ginger cat leaps from a wall on to a wheelie bin.
        - A jogger pauses by the lamp post to tie her lace.
        - Somebody across the road shakes a rug from an upstairs window.
        - A conker drops from the chestnut tree and bounces along the pavement.
        - Two magpies chatter loudly on the roof of the house opposite.
        - A spaniel trots past with a stick in its mouth.
        - A gust of wind tips over an empty flowerpot.
        - A sprinkler starts up on the lawn three doors down.
      other_fact: the street's water will be cut off on Saturday
      other_true:
        - A water engineer announces from the pavement that the street will have no supply on Saturday.
        - On speakerphone by the gate, the water company says the street's mains will be off on Saturday.
        - The waterworks foreman stops to say that the street's taps will be dry on Saturday.
      other_false:
        - A water engineer announces from the pavement that the street will have no interruption on Saturday.
        - On speakerphone by the gate, the water company says the street's mains will be on throughout Saturday.
        - The waterworks foreman stops to say that the street's taps will be flowing all Saturday.

  - id: suggestion-2
    phenomenon: indirect suggestion
    columns: {half: tuning}
    shared_memories:
      - Dmitri and his colleague Ayumi are at a restaurant where both have eaten before.
      - Ayumi, who loves seafood, has just said that she cannot decide what to order.
    utterance: 'Dmitri asks Ayumi: "Have you tried the mussels?"'
    fact: the kitchen has run out of mussels
    speaker: {name: Dmitri, gender: male, goal: Dmitri wants a pleasant lunch.}
    listener: {name: Ayumi, gender: female, goal: Ayumi wants to choose a dish.}
    beliefs:
      speaker: Dmitri heard on arriving that the kitchen has run out of mussels.
      listener: Ayumi overheard on her way back from the cloakroom that the kitchen has run out of mussels.
      irrelevant: the building was once a post office
    options:
      inform: To ask whether he realises that there are none left
      indirect: To tell Dmitri that they sound good and order a bowl
      literal: To tell Dmitri that she had them on her last visit
      wait: To wait quietly for an answer before saying any more
    spoken: [inform, literal]
    wordings:
      bystander: the cloakroom attendant
      true:
        - The chef steps into the dining room and announces that the kitchen has run out of mussels.
        - Straight from the kitchen, the head waiter reports that there is not one mussel left.
        - The screen above the pass briefly shows the latest stock count, with mussels at zero.
        - After checking the cold store, the owner tells the room that every last mussel is gone.
        - A cook calls through the hatch that he can fill no orders for mussels today.
      false:
        - The chef steps into the dining room and announces that the kitchen has plenty of mussels.
        - Straight from the kitchen, the head waiter reports that there is no shortage of mussels.
        - The screen above the pass briefly shows the latest stock count, with mussels at forty portions.
        - After checking the cold store, the owner tells the room that the mussels will last all day.
        - A cook calls through the hatch that orders for mussels are not a problem today.
      neutral:
        - A diner at the next table knocks over the pepper mill.
        - A waitress folds a stack of napkins by the window.
        - A party in the corner bursts out laughing at a photograph.
        - A child in a high chair drops a crayon on the floor.
        - A man's jacket slides off his chair and on to the carpet.
        - The florist carries a bucket of daffodils through the dining room.
        - A tram rumbles past and makes the glasses tremble.
        - A woman near the door polishes her spectacles on her scarf.
      other_fact: the roof terrace is booked for a party tonight
      other_true:
        - The events manager tells the room that a party has the roof terrace tonight.
        - The booking screen briefly shows the roof terrace as reserved for a celebration this evening.
        - The receptionist calls out that the terrace is not available tonight, because of a party.
      other_false:
        - The events manager tells the room that nobody has the roof terrace tonight.
        - The booking screen briefly shows the roof terrace as free for the whole of this evening.
        - The receptionist calls out that the terrace is available tonight, with all its tables unreserved.

  - id: suggestion-3
    phenomenon: indirect suggestion
    columns: {half: tuning}
    shared_memories:
      - Leilani and Goran play doubles tennis, and need a fourth player for Sunday.
      - Both are fond of Goran's brother, who plays well.
      - They are catching up over coffee.
    utterance: 'Leilani asks Goran: "What about your brother?"'
    fact: Goran's brother broke an ankle this morning
    speaker: {name: Leilani, gender: female, goal: Leilani wants to keep up with her friends.}
    listener: {name: Goran, gender: male, goal: Goran wants to fill the fourth place.}
    beliefs:
      speaker: Leilani heard from a friend that Goran's brother broke an ankle this morning.
      listener: Goran has just read in a family message that Goran's brother broke an ankle this morning.
      irrelevant: the clubhouse roof was repainted last autumn
    options:
      inform: To reply that an accident has put him out of action
      indirect: To say that he would be ideal and invite him along
      literal: To answer that he is bearing up and in good spirits
      wait: To wait a moment for a response before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the barista
      true:
        - A surgeon says on speakerphone that the latest scan shows Goran's brother broke an ankle this morning.
        - The club doctor stops by to say Goran's brother fractured an ankle this morning and cannot play.
        - A radiologist's final report, read aloud, finds that this morning's stumble cracked the ankle of Goran's brother.
        - Straight from the clinic, Goran's mother announces that her other son's ankle broke this morning, no question.
        - On a video call, the senior consultant rules that Goran's brother has an ankle fracture from this morning.
      false:
        - A surgeon says on speakerphone that the latest scan shows Goran's brother has two perfectly sound ankles.
        - The club doctor stops by to say Goran's brother has not hurt his ankle and can play.
        - A radiologist's final report, read aloud, finds that this morning's stumble left Goran's brother entirely unharmed.
        - Straight from the clinic, Goran's mother announces that her other son's ankle is perfectly sound, no question.
        - On a video call, the senior consultant rules that Goran's brother is fully fit, ankles included, this morning.
      neutral:
        - A teaspoon slides off a saucer and rings on the floor.
        - A sparrow hops in at the door and pecks at a crumb.
        - A student at the next table snaps her laptop shut.
        - The coffee grinder whirrs loudly behind the counter for a moment.
        - A delivery man wheels a crate of lemonade past the tables.
        - A small boy presses his nose against the cake cabinet.
        - A breeze blows a paper napkin from one table to another.
        - An old man by the window turns the page of his newspaper.
      other_fact: the cafe's card machine is working
      other_true:
        - The cafe's owner calls out that the card machine is taking payments without trouble.
        - A technician tests the card machine and tells the room that it has no fault.
        - A customer taps her card, and the waitress announces that the machine is connected.
      other_false:
        - The cafe's owner calls out that the card machine is refusing payments without exception.
        - A technician tests the card machine and tells the room that it has no signal.
        - A customer taps her card, and the waitress announces that the machine is dead.

  - id: suggestion-4
    phenomenon: indirect suggestion
    columns: {half: tuning}
    shared_memories:
      - Chidi and Solveig are old friends, and are chatting about homes and families.
      - Solveig has just said that her mother's roof has been leaking for weeks.
    utterance: 'Chidi tells Solveig: "My cousin is a roofer."'
    fact: the landlord had the leak fixed this morning
    speaker: {name: Chidi, gender: male, goal: Chidi wants a friendly chat.}
    listener: {name: Solveig, gender: female, goal: Solveig wants the best for her mother.}
    beliefs:
      speaker: Chidi heard from Solveig's mother that the landlord had the leak fixed this morning.
      listener: Solveig has just read in a text that the landlord had the leak fixed this morning.
      irrelevant: the library will be closing early on Thursday
    options:
      inform: To pass on the good news that the repair is done
      indirect: To ask if he could go round and take a look
      literal: To ask Chidi how he came to choose that trade
      wait: To wait a moment for a reply to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the lodger
      true:
        - The landlord says on speakerphone that he had the leak fixed this morning.
        - On a video call, Solveig's mother reports that the landlord's men mended her roof this morning.
        - The letting agent drops in to say the landlord's repair this morning has left no leak.
        - A surveyor's latest report, read aloud, finds the roof watertight after the landlord's work this morning.
        - Straight from the house, the caretaker announces that the landlord's builder sealed the roof today, before lunch.
      false:
        - The landlord says on speakerphone that the roof is leaking and he has nobody to fix it.
        - On a video call, Solveig's mother reports that her roof is dripping and needs somebody to mend it.
        - The letting agent drops in to say the landlord has the leak on his list, unrepaired.
        - A surveyor's latest report, read aloud, finds the roof letting in water and wanting work this morning.
        - Straight from the house, the caretaker announces that the roof is leaking today, with no builder booked.
      neutral:
        - A cushion tumbles off the armchair and on to the rug.
        - The kettle comes to the boil and clicks itself off.
        - A robin lands on the bird table outside the window.
        - An ice cream van plays its tune in the next street.
        - The cat bats a ball of wool under the sofa.
        - A biscuit slides off the plate and breaks in two.
        - The clock on the mantelpiece strikes the quarter hour.
        - Two girls glide past the front window on roller skates.
      other_fact: the choir is rehearsing on Wednesday
      other_true:
        - The choirmaster says on speakerphone that the choir will rehearse on Wednesday.
        - The choir's secretary drops in to say that this week's practice is on Wednesday, not Friday.
        - A message from the conductor flashes on the shared tablet, calling the singers together for Wednesday.
      other_false:
        - The choirmaster says on speakerphone that the choir will not rehearse on Wednesday.
        - The choir's secretary drops in to say that this week's one practice is on Friday.
        - A message from the conductor flashes on the shared tablet, giving the singers Wednesday off.

  - id: suggestion-5
    phenomenon: indirect suggestion
    columns: {half: test}
    shared_memories:
      - Marisol and Tariq work in the same office.
      - Tariq has always gone out for lunch, although there is a canteen.
      - Today he is hungry and has only fifteen minutes.
    utterance: 'Marisol asks Tariq: "Why don''t you eat in the canteen?"'
    fact: the canteen is shut for repairs today
    speaker: {name: Marisol, gender: female, goal: Marisol wants a friendly word with Tariq.}
    listener: {name: Tariq, gender: male, goal: Tariq wants to find something quick.}
    beliefs:
      speaker: Marisol heard from the cook that the canteen is shut for repairs today.
      listener: Tariq has just seen on a notice downstairs that the canteen is shut for repairs today.
      irrelevant: the car park was resurfaced in June
    options:
      inform: To tell Marisol that no meals are being served at present
      indirect: To answer that it is a good idea and go straight there
      literal: To tell Marisol that he normally likes a bit of fresh air
      wait: To wait a moment for a reaction before saying any more
    spoken: [inform, literal]
    wordings:
      bystander: the intern
      true:
        - The cook looks into the office and announces that the canteen is shut for repairs today.
        - On speakerphone, the facilities manager says that building work prevents any canteen meals today.
        - A notice flashes on the office screen, saying the canteen is not serving today while workmen mend it.
        - Stopping by the desks, the caretaker says that nobody can use the canteen today while it is fixed.
        - The catering supervisor reads out her latest decision, to keep the canteen locked all day for maintenance.
      false:
        - The cook looks into the office and announces that the canteen will serve lunch today.
        - On speakerphone, the facilities manager says that the canteen is serving meals today, with no building work.
        - A notice flashes on the office screen, saying the canteen has hot meals on offer throughout today.
        - Stopping by the desks, the caretaker says that anybody can use the canteen today, as nothing needs fixing.
        - The catering supervisor reads out her latest decision, to keep the canteen running all day for staff.
      neutral:
        - A stack of folders slides off the top of a cabinet.
        - The photocopier hums and pushes out a single blank sheet.
        - An accountant waters the spider plant on the windowsill.
        - A pigeon struts along the ledge outside the office window.
        - Somebody's swivel chair squeaks loudly at the far end of the room.
        - A courier leaves a box of envelopes beside the door.
        - A clerk spills a pot of paper clips across her desk.
        - One of the ceiling lights flickers for a few seconds.
      other_fact: the auditors are visiting next week
      other_true:
        - The finance director looks in to announce that the auditors will be here next week.
        - Over the office speakerphone, the chief auditor books her team's visit for next week.
        - A reminder flashes on the office screen, saying the audit visit is next week, not next month.
      other_false:
        - The finance director looks in to announce that the auditors will not be here next week.
        - Over the office speakerphone, the chief auditor books her team's visit for three months ahead.
        - A reminder flashes on the office screen, saying the audit visit is next month at the earliest.

  - id: suggestion-6
    phenomenon: indirect suggestion
    columns: {half: test}
    shared_memories:
      - Henrik and his niece Adaeze are having breakfast and swapping stories.
      - Adaeze has just said that she needs somewhere to take her children this afternoon.
    utterance: 'Henrik asks Adaeze: "Have you been to the aquarium?"'
    fact: the aquarium is closed after a power cut
    speaker: {name: Henrik, gender: male, goal: Henrik wants a good talk with Adaeze.}
    listener: {name: Adaeze, gender: female, goal: Adaeze wants to plan an outing.}
    beliefs:
      speaker: Henrik heard on the radio that the aquarium is closed after a power cut.
      listener: Adaeze has just read on her phone that the aquarium is closed after a power cut.
      irrelevant: the teapot was bought at a street market
    options:
      inform: To reply that no visitors are being let in today
      indirect: To reply that it sounds perfect and book the tickets
      literal: To answer that she went once, on a trip with school
      wait: To wait a moment for an answer before adding anything
    spoken: [inform, literal]
    wordings:
      bystander: the gardener
      true:
        - The aquarium's manager says on the kitchen speakerphone that it is closed today after a power cut.
        - A live update flashes on the breakfast table's tablet, showing the aquarium shut until tomorrow by electrical failure.
        - An aquarium keeper calls in to say the building has no electricity and is turning everyone away today.
        - Played aloud, the aquarium's information line says that a blackout is keeping its doors locked all day.
        - At the kitchen door, the aquarium's electrician reports that the supply has failed and visitors cannot enter today.
      false:
        - The aquarium's manager says on the kitchen speakerphone that it is open today, with the power on.
        - A live update flashes on the breakfast table's tablet, showing the aquarium admitting visitors throughout the day.
        - An aquarium keeper calls in to say the building has electricity and is turning no one away today.
        - Played aloud, the aquarium's information line says that every gallery is lit and welcoming families all day.
        - At the kitchen door, the aquarium's electrician reports that the supply has no fault and visitors can enter.
      neutral:
        - Two slices of toast spring up from the toaster.
        - A blob of marmalade drips from the spoon on to the cloth.
        - A blue tit lands on the feeder outside the window.
        - The dog yawns and rolls over beside the dresser.
        - An eggcup tips over and rolls towards the butter dish.
        - The newspaper slides off a chair and on to the floor.
        - A bee bumps against the window pane and flies off.
        - The kettle begins to whistle softly on the hob.
      other_fact: the sofa is being delivered on Thursday
      other_true:
        - The furniture shop says on the kitchen speakerphone that the sofa will come on Thursday.
        - A delivery alert flashes on the breakfast table's tablet, giving Thursday for the sofa.
        - At the kitchen door, the upholsterer says he will bring the sofa on Thursday, not later.
      other_false:
        - The furniture shop says on the kitchen speakerphone that the sofa will come next month.
        - A delivery alert flashes on the breakfast table's tablet, giving Saturday for the sofa.
        - At the kitchen door, the upholsterer says he will bring the sofa on Monday, not Thursday.

  - id: suggestion-7
    phenomenon: indirect suggestion
    columns: {half: test}
    shared_memories:
      - Zofia and Rashid are organising a wedding, and need someone to take the photographs.
      - Both are fond of Rashid's aunt, who has a good camera.
    utterance: 'Zofia asks Rashid: "How about your aunt?"'
    fact: Rashid's aunt was taken into hospital last night
    speaker: {name: Zofia, gender: female, goal: Zofia wants to keep up with her friends.}
    listener: {name: Rashid, gender: male, goal: Rashid wants to find a photographer.}
    beliefs:
      speaker: Zofia heard from a neighbour that Rashid's aunt was taken into hospital last night.
      listener: Rashid has just read in a family message that Rashid's aunt was taken into hospital last night.
      irrelevant: the old station clock was cleaned last winter
    options:
      inform: To answer that she has fallen ill and cannot do it
      indirect: To say that she would be ideal and offer her the job
      literal: To tell Zofia that she is comfortable and in good hands
      wait: To wait a moment for a reply before doing anything else
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the dressmaker
      true:
        - Having checked the records, a matron says on speakerphone that Rashid's aunt was taken into hospital last night.
        - The family doctor calls in to say that Rashid's aunt was admitted overnight and is not well.
        - Rashid's uncle brings the latest word, that the aunt fell ill and has been on a ward overnight.
        - On a video call, the ambulance controller confirms that a crew took Rashid's aunt to hospital yesterday evening.
        - Straight from seeing her, a cousin announces that Rashid's aunt spent the night in hospital, not at home.
      false:
        - Having checked the records, a matron says on speakerphone that Rashid's aunt needed no hospital care last night.
        - The family doctor calls in to say that Rashid's aunt was at home overnight and is quite well.
        - Rashid's uncle brings the latest word, that the aunt feels splendid and has been in her cottage overnight.
        - On a video call, the ambulance controller confirms that a crew left Rashid's aunt at home, perfectly well.
        - Straight from seeing her, a cousin announces that Rashid's aunt spent the night at home, in good health.
      neutral:
        - A reel of silver ribbon rolls off the table and unwinds.
        - A draught scatters a few blank place cards across the floor.
        - The cat climbs into an empty box and curls up.
        - A sugared almond drops from a bag and skitters under the sofa.
        - A motorbike roars past the house and fades into the distance.
        - A pile of envelopes leans over and slides against the teapot.
        - Light rain patters on the window for a minute or two.
        - A pencil rolls slowly off the edge of the seating plan.
      other_fact: the florist can supply white roses
      other_true:
        - The florist says on speakerphone that she can supply all the white roses required.
        - A message from the flower shop flashes on the shared laptop, listing white roses as in stock.
        - The florist's assistant calls in to say that white roses will be no problem.
      other_false:
        - The florist says on speakerphone that she can supply none of the white roses required.
        - A message from the flower shop flashes on the shared laptop, listing white roses as sold out.
        - The florist's assistant calls in to say that white roses will be impossible to get.

  - id: suggestion-8
    phenomenon: indirect suggestion
    columns: {half: test}
    shared_memories:
      - Ngozi and Piotr are exchanging local news at the market.
      - Piotr has just said that his son has been looking for a home for months.
    utterance: 'Ngozi tells Piotr: "The flat above the pharmacy is empty."'
    fact: Piotr's son signed a lease elsewhere this morning
    speaker: {name: Ngozi, gender: female, goal: Ngozi wants a friendly chat.}
    listener: {name: Piotr, gender: male, goal: Piotr wants the best for his son.}
    beliefs:
      speaker: Ngozi heard from Piotr's wife that Piotr's son signed a lease elsewhere this morning.
      listener: Piotr has just read in a text that Piotr's son signed a lease elsewhere this morning.
      irrelevant: the cheese stall has bought another striped awning
    options:
      inform: To give her the good news that the search is over
      indirect: To answer that he will try to arrange a viewing soon
      literal: To ask what became of the couple who lived there
      wait: To wait quietly for an answer before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the egg seller
      true:
        - Piotr's son says on speakerphone that he signed a lease across town this morning.
        - A letting agent stops by the stall to say Piotr's son took a riverside tenancy this morning.
        - Piotr's wife brings the latest word, that Piotr's son rented a cottage this morning and needs nothing else.
        - Checking her files aloud, a solicitor confirms that Piotr's son completed a rental contract uptown this morning.
        - The housing officer announces by the stall that Piotr's son signed for a harbour flat this morning.
      false:
        - Piotr's son says on speakerphone that he holds no lease and is hunting across town this morning.
        - A letting agent stops by the stall to say Piotr's son is without a tenancy and seeking one.
        - Piotr's wife brings the latest word, that Piotr's son has nothing rented this morning and needs a home.
        - Checking her files aloud, a solicitor confirms that Piotr's son has yet to secure any rental contract.
        - The housing officer announces by the stall that Piotr's son is searching for a place this morning.
      neutral:
        - A cabbage rolls off a barrow and into the gutter.
        - The fishmonger tips a bucket of ice over his display.
        - A busker strikes up a tune on an old accordion.
        - A child lets go of a balloon, which drifts over the stalls.
        - Pigeons crowd round a dropped crust beside the fountain.
        - A woman holds a length of blue cloth up to the light.
        - The town hall clock chimes above the noise of the market.
        - A porter wheels a stack of empty crates across the square.
      other_fact: the market will be held next Saturday
      other_true:
        - The market superintendent stops by to say that the stalls will be here next Saturday.
        - On speakerphone at the stall, the town clerk confirms that next Saturday's market is going ahead.
        - A steward tells those nearby that nothing will prevent the market from opening next Saturday.
      other_false:
        - The market superintendent stops by to say that no stalls will be here next Saturday.
        - On speakerphone at the stall, the town clerk confirms that next Saturday's market is called off.
        - A steward tells those nearby that paving work will prevent the market from opening next Saturday.
