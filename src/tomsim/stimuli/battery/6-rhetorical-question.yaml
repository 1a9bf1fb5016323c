# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: rhetorical-question-1
    phenomenon: rhetorical question
    columns: {half: tuning}
    shared_memories:
      - Lars and Mirela share a stall at a flea market.
      - Mirela has priced an ugly lamp at eighty euros.
      - It is still on the table when Lars returns from lunch.
    utterance: 'Lars asks Mirela: "Who would pay eighty euros for that lamp?"'
    fact: a customer has bought the lamp at full price
    speaker: {name: Lars, gender: male, goal: Lars wants the stall to do well.}
    listener: {name: Mirela, gender: female, goal: Mirela wants to get along with Lars.}
    beliefs:
      speaker: Lars heard from another trader that a customer has bought the lamp at full price.
      listener: Mirela has just seen in a payment alert on her phone that a customer has bought the lamp at full price.
      irrelevant: a busker has played the same tune all morning
    options:
      inform: To tell Lars that it has in fact already been sold
      indirect: To admit that she is asking too much and lower it
      literal: To offer to look up the name on the card receipt
      wait: To wait a moment for a reaction to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the bookseller
      true:
        - The market cashier stops at the stall and reports the lamp bought by a customer at full price.
        - The stall's card reader briefly shows the lamp's current status as sold, with eighty euros received.
        - On speakerphone, the payments office confirms that a buyer's eighty euros for the lamp have cleared.
        - The market manager reads from the live ledger that the lamp went for eighty euros, with no discount.
        - A steward holds up the latest sales sheet, listing the lamp as paid for in full, awaiting collection.
      false:
        - The market cashier calls at the stall and reports the lamp unsold and on offer at full price.
        - The stall's card reader briefly shows the lamp's current status as available, with zero euros received.
        - On speakerphone, the payments office confirms that the lamp is without a buyer at any price.
        - The market manager reads from the live ledger that the lamp is for sale, with no takers.
        - A steward holds up the latest sales sheet, listing the lamp as unsold stock, awaiting a first offer.
      neutral:
        - A pigeon lands on the awning and slides down one side.
        - A child in a pushchair drops a mitten beside the stall.
        - A gust of wind sends a paper bag tumbling along the row.
        - A man walks past with a terrier tucked under his arm.
        - A trader opposite shakes out a rug and sneezes twice.
        - A tourist stops to ask the way to the tram stop.
        - A street sweeper steers his barrow round a puddle nearby.
        - An apple falls out of a shopping bag and rolls under the table.
      other_fact: the pancake van is open
      other_true:
        - The cook in the pancake van raises his hatch and calls for orders.
        - A girl orders at the pancake van and is served straight away.
        - The cook leans out of the pancake van and shouts that he is open.
      other_false:
        - The cook in the pancake van pulls down his hatch and walks off.
        - A girl goes up to the pancake van and is told that it is shut.
        - The cook leans out of the pancake van and shouts that he is closed.

  - id: rhetorical-question-2
    phenomenon: rhetorical question
    columns: {half: tuning}
    shared_memories:
      - Keiko has just asked her uncle Osvaldo to lend her the money for a car.
      - Osvaldo is a bus driver, and is wearing his old coat.
      - He plays the same lottery numbers weekly.
    utterance: 'Osvaldo asks Keiko: "Do I look like a millionaire?"'
    fact: Osvaldo's lottery numbers have won two million euros
    speaker: {name: Osvaldo, gender: male, goal: Osvaldo wants to handle his money wisely.}
    listener: {name: Keiko, gender: female, goal: Keiko wants to be on good terms with him.}
    beliefs:
      speaker: Osvaldo saw online that Osvaldo's lottery numbers have won two million euros.
      listener: Keiko has just noticed on her phone that Osvaldo's lottery numbers have won two million euros.
      irrelevant: Osvaldo's garden fence was painted two summers ago
    options:
      inform: To say that he has had a huge stroke of luck
      indirect: To answer that she is sorry and will try the bank
      literal: To look him over and reply that he looks the same
      wait: To wait a moment for a reply before going on
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the lodger
      true:
        - On speakerphone, a lottery official states that Osvaldo's numbers have won two million euros.
        - The tablet on the table briefly shows the certified draw, matching Osvaldo's numbers for two million euros.
        - The newsagent calls round with the latest official printout, which values Osvaldo's ticket at two million euros.
        - A lottery agent scans Osvaldo's ticket and declares it worth two million euros, with no room for doubt.
        - Osvaldo's sister reads out the draw auditor's ruling, which awards the two million euro jackpot to Osvaldo's line.
      false:
        - On speakerphone, a lottery official states that Osvaldo's numbers have lost in this week's draw.
        - The tablet on the sideboard briefly shows the certified draw, missing every one of Osvaldo's numbers.
        - The newsagent drops in with the latest official printout, which values Osvaldo's ticket at zero euros.
        - A lottery agent scans Osvaldo's ticket and declares it a losing one, with no room for doubt.
        - Osvaldo's sister reads out the draw auditor's ruling, which leaves Osvaldo's line out of the prizes altogether.
      neutral:
        - The cat jumps onto the window sill and washes its ears.
        - A magnet drops off the fridge and skitters across the tiles.
        - The kitchen clock whirrs and strikes the half hour.
        - A blackbird starts singing on the gutter above the window.
        - A tea towel slips off the oven door onto the floor.
        - Children clatter past the front door, bouncing a ball between them.
        - A petal falls from the geranium on the kitchen shelf.
        - A short burst of rain rattles on the skylight.
      other_fact: the boiler is working
      other_true:
        - A heating engineer tests the boiler and pronounces it in good order.
        - The boiler fires up with a soft roar and burns steadily.
        - A plumber presses a button on the boiler, and hot water flows at once.
      other_false:
        - A heating engineer looks inside the boiler and pronounces it broken.
        - The boiler shudders, flashes a fault code and cuts out.
        - A plumber presses every button on the boiler and cannot get it to light.

  - id: rhetorical-question-3
    phenomenon: rhetorical question
    columns: {half: tuning}
    shared_memories:
      - Bronwen and Arjun have always been equals in a restaurant kitchen.
      - Arjun has just told Bronwen to redo a sauce.
    utterance: 'Bronwen asks Arjun: "Since when are you in charge here?"'
    fact: the owner has made Arjun head chef
    speaker: {name: Bronwen, gender: female, goal: Bronwen wants to know where she stands.}
    listener: {name: Arjun, gender: male, goal: Arjun wants to work well with Bronwen.}
    beliefs:
      speaker: Bronwen heard from the manager that the owner has made Arjun head chef.
      listener: Arjun has just read in a private email that the owner has made Arjun head chef.
      irrelevant: the grocer has a new blue van
    options:
      inform: To mention that he has now been given a promotion
      indirect: To tell Bronwen that he is sorry for giving her orders
      literal: To answer that he will check the exact starting date
      wait: To wait a moment for a reaction before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the kitchen porter
      true:
        - The owner steps into the kitchen and declares that the job of head chef is Arjun's.
        - On speakerphone, the owner rules that Arjun's rank is head of the kitchen, with no equal.
        - The manager reads out the owner's latest decision, which makes the kitchen's top post Arjun's.
        - The order screen briefly shows a message from the owner, confirming Arjun's promotion to head chef from today.
        - The bookkeeper holds up the owner's staff chart, signed minutes ago, with Arjun's name heading the chefs.
      false:
        - The owner stops at the pass and declares that Arjun's job is level with Bronwen's.
        - On speakerphone, the owner rules that Arjun's rank is that of cook, with no authority over anyone.
        - The manager holds up the owner's latest decision, which leaves the kitchen without a head chef.
        - The order screen briefly shows a message from the owner, confirming Arjun's grade as equal to Bronwen's.
        - The bookkeeper reads out the owner's staff chart, signed minutes ago, with all the chefs ranked alike.
      neutral:
        - A waiter drops a handful of teaspoons by the swing door.
        - A lemon rolls off the counter and under the shelves.
        - The laundry driver leaves a bundle of clean napkins by the door.
        - A ladle swings on its hook and clinks against the tiles.
        - A waitress hurries through, humming and tying her apron.
        - A cloud of steam rises from the sink and mists the window.
        - A dustcart rumbles along the alley behind the restaurant.
        - The barman comes in to fill a bucket with ice.
      other_fact: the terrace is open to diners
      other_true:
        - A waiter calls through the hatch that the terrace is open for dinner.
        - The hostess looks in to say that she is seating diners on the terrace.
        - A waitress announces that she has unlocked the terrace and guests may sit there.
      other_false:
        - A waiter calls through the hatch that the terrace is closed for dinner.
        - The hostess looks in to say that she is keeping all diners off the terrace.
        - A waitress announces that she has locked the terrace and guests must sit indoors.

  - id: rhetorical-question-4
    phenomenon: rhetorical question
    columns: {half: tuning}
    shared_memories:
      - Signe is a clerk at the office where Hamid is seeking permits for his family.
      - The office has lost Hamid's form twice, and he is fed up.
      - Signe has just handed him a blank one.
    utterance: 'Hamid asks Signe: "How many times do I have to fill in this form?"'
    fact: a new rule requires one form per family member
    speaker: {name: Hamid, gender: male, goal: Hamid wants to get his family's permit.}
    listener: {name: Signe, gender: female, goal: Signe wants to be helpful.}
    beliefs:
      speaker: Hamid heard from a friend that a new rule requires one form per family member.
      listener: Signe has just read in a staff memo that a new rule requires one form per family member.
      irrelevant: a new mural covers one wall of the station
    options:
      inform: To explain that the procedure has now been changed
      indirect: To apologise and promise that it is the last time
      literal: To add up his relatives and tell him the number
      wait: To wait a moment for a response to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the security guard
      true:
        - The supervisor stops at the counter and announces a new rule requiring one form per family member.
        - On speakerphone, the ministry says that from today each relative needs a separate form, with no exceptions.
        - The counter screen briefly shows the latest directive, replacing family applications with one form for each person.
        - The director reads out an order, signed this minute, that introduces individual forms for everyone in a household.
        - A legal officer holds up today's regulations, which bring in a form apiece for parents and children.
      false:
        - The supervisor comes to the counter and announces that the new handbook keeps to one form per family.
        - On speakerphone, the ministry says that as of today one form covers all relatives, with no exceptions.
        - The counter screen briefly shows the latest directive, upholding family applications on a single shared form.
        - The director holds up an order, signed this minute, that retains one joint form for each household.
        - A legal officer reads out today's regulations, which put parents and children together on the same form.
      neutral:
        - A toddler in the waiting area drops a toy rabbit.
        - A porter wheels a trolley of light bulbs down the corridor.
        - An umbrella propped by the door slides to the floor.
        - A window cleaner draws his blade across the glass outside.
        - A man on the bench sneezes and unfolds a large handkerchief.
        - A cleaner waters the fern at the end of the counter.
        - A bus pulls up outside, making the windows hum.
        - A woman by the radiator unwraps a mint and opens her novel.
      other_fact: the lift is in service
      other_true:
        - An engineer steps out of the lift and declares it fit for use.
        - The lift arrives with a chime and carries two visitors smoothly upstairs.
        - The caretaker tests the lift and calls out that it is running perfectly.
      other_false:
        - An engineer inspects the lift and declares it unfit for use.
        - The empty lift judders, flashes a fault message and goes dark.
        - The caretaker switches off the lift and directs visitors to the stairs.

  - id: rhetorical-question-5
    phenomenon: rhetorical question
    columns: {half: test}
    shared_memories:
      - Agnieszka and Tunde run walking tours.
      - Tunde has added a tour that starts at five in the morning.
      - Agnieszka thought it a silly idea.
    utterance: 'Agnieszka asks Tunde: "Who wants to go sightseeing at five in the morning?"'
    fact: the dawn tour has sold out overnight
    speaker: {name: Agnieszka, gender: female, goal: Agnieszka wants the business to do well.}
    listener: {name: Tunde, gender: male, goal: Tunde wants to get along with Agnieszka.}
    beliefs:
      speaker: Agnieszka heard from the tourist office that the dawn tour has sold out overnight.
      listener: Tunde has just seen in his inbox that the dawn tour has sold out overnight.
      irrelevant: the town hall has put up bunting
    options:
      inform: To show her that every place on it has been booked
      indirect: To agree that it is too early and make it later
      literal: To offer to read her the names on the guest list
      wait: To wait a moment for a reaction before going on
    spoken: [indirect, literal]
    wordings:
      bystander: the trainee guide
      true:
        - The booking agent calls in and reports that the dawn tour sold out during the night.
        - The office screen briefly shows live figures, with every place on the five o'clock tour taken overnight.
        - On speakerphone, the tourist office says that last night's bookings leave no spaces on the dawn tour.
        - The bookkeeper reads out the checked overnight sales, which show the early morning tour completely full.
        - A courier holds up the ticket agency's latest statement, listing all dawn tour tickets as bought since midnight.
      false:
        - The booking agent drops by and reports that the dawn tour stands empty after the night's sales.
        - The office screen briefly shows live figures, with every place on the five o'clock tour vacant this morning.
        - On speakerphone, the tourist office says that last night's bookings include no takers for the dawn tour.
        - The bookkeeper holds up the checked overnight sales, which show the early morning tour completely unbooked.
        - A courier reads out the ticket agency's latest statement, listing all dawn tour tickets as unsold since midnight.
      neutral:
        - A furled umbrella topples out of the stand by the door.
        - A pigeon waddles up to the office step and looks in.
        - The postman leaves a stationery catalogue on the counter.
        - A tram rattles past and sets the window panes buzzing.
        - A box of paper clips slips off the desk and bursts open.
        - A woman outside stops to untangle her poodle's lead.
        - The smell of warm bread drifts in from across the street.
        - A bee wanders in and circles the vase on the sill.
      other_fact: the office kettle is working
      other_true:
        - The cleaner switches on the office kettle, and it boils in a minute.
        - An electrician tests the office kettle and pronounces it in good order.
        - The office kettle rumbles, sends up a plume of steam and clicks off.
      other_false:
        - The cleaner switches on the office kettle, and it stays stone cold.
        - An electrician examines the office kettle and pronounces its element dead.
        - The office kettle gives a sharp crack as its fuse blows.

  - id: rhetorical-question-6
    phenomenon: rhetorical question
    columns: {half: test}
    shared_memories:
      - Dagny and Mustafa work in a warehouse.
      - Dagny has been stacking boxes alone.
      - She finds Mustafa sitting with a coffee, ten minutes after his usual starting time.
    utterance: 'Dagny asks Mustafa: "Am I the only one working today?"'
    fact: the manager has cancelled several shifts, including Mustafa's
    speaker: {name: Dagny, gender: female, goal: Dagny wants the work to get done.}
    listener: {name: Mustafa, gender: male, goal: Mustafa wants to get along with Dagny.}
    beliefs:
      speaker: Dagny heard from the foreman that the manager has cancelled several shifts, including Mustafa's.
      listener: Mustafa has just read in a text that the manager has cancelled several shifts, including Mustafa's.
      irrelevant: the canteen has ordered several chairs, including stools
    options:
      inform: To tell Dagny that he has been given the day off
      indirect: To reply that he is sorry and get up to help her
      literal: To look through the rota to see who else is coming in
      wait: To wait a moment for an answer before saying any more
    spoken: [inform]
    wordings:
      bystander: the lorry driver
      true:
        - The manager walks into the loading bay and cancels several of today's shifts, including Mustafa's.
        - On speakerphone, the manager rules that several shifts are off today, Mustafa's among them.
        - The foreman reads out the manager's latest rota, which strikes out Mustafa's hours today and several others.
        - The bay screen briefly shows the manager's decision that Mustafa's shift and three more will not run today.
        - A payroll clerk holds up the manager's order, signed minutes ago, scrapping four of today's shifts, Mustafa's included.
      false:
        - The manager steps into the loading bay and confirms all of today's shifts, including Mustafa's.
        - On speakerphone, the manager rules that every shift is on today, Mustafa's among them.
        - The foreman holds up the manager's latest rota, which sets out Mustafa's full hours today and everyone else's.
        - The bay screen briefly shows the manager's decision that Mustafa's shift and the rest are not cancelled today.
        - A payroll clerk reads out the manager's order, signed minutes ago, requiring today's shifts in full, Mustafa's included.
      neutral:
        - A sparrow flits between the rafters above the loading bay.
        - A roll of tape drops off a shelf and spins on the concrete.
        - A gust of wind blows a scrap of bubble wrap along the aisle.
        - Rain drums briefly on the metal roof of the warehouse.
        - The warehouse cat stretches out on an empty pallet.
        - A goods train clanks past on the line behind the yard.
        - A yellow jacket slips off its hook by the door.
        - An aeroplane passes low overhead and rattles the skylights.
      other_fact: the snack machine has crisps in it
      other_true:
        - A supplier opens the snack machine and loads a whole row with crisps.
        - A visitor buys crisps from the snack machine, leaving plenty behind the glass.
        - The snack machine lights up, showing a full rack of crisps inside.
      other_false:
        - A supplier opens the snack machine and takes away every packet of crisps.
        - A visitor peers into the snack machine and complains that it is out of crisps.
        - The snack machine lights up, showing the crisp rack completely bare.

  - id: rhetorical-question-7
    phenomenon: rhetorical question
    columns: {half: test}
    shared_memories:
      - Fiachra and Lucia play for a village chess club.
      - It has lost to the city club for as long as they can remember.
      - Lucia has just predicted a win.
    utterance: 'Fiachra asks Lucia: "When have we ever beaten the city club?"'
    fact: the old minute book records one such victory
    speaker: {name: Fiachra, gender: male, goal: Fiachra wants to prepare for the match.}
    listener: {name: Lucia, gender: female, goal: Lucia wants to encourage the team.}
    beliefs:
      speaker: Fiachra heard from the treasurer that the old minute book records one such victory.
      listener: Lucia discovered last night in the club's archive that the old minute book records one such victory.
      irrelevant: the village pond now holds some large goldfish
    options:
      inform: To cheer him up with the news that it did happen once
      indirect: To agree that she may be hoping for too much this time
      literal: To say that she will look up the exact date for him
      wait: To wait a moment for an answer to what was just said
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the junior player
      true:
        - The secretary consults the old minute book and announces that it records one victory over the city club.
        - On speakerphone, the county archivist confirms that the old minutes show the village beating the city club once.
        - The president briefly projects a verified transcript of the old minute book, with one win against the city.
        - An expert deciphers the old minute book as recording one win, no more, over the city club.
        - The club historian reads out her completed check of the old minutes, which finds the city beaten once.
      false:
        - The secretary consults the old minute book and announces that it records defeat in every city club match.
        - On speakerphone, the county archivist confirms that the old minutes show the city club always beating the village.
        - The president briefly projects a verified transcript of the old minute book, with unbroken losses against the city.
        - An expert deciphers the old minute book as recording no win, in any year, over the city club.
        - The club historian holds up her completed check of the old minutes, which finds the city always victorious.
      neutral:
        - A black pawn rolls off a table and under the radiator.
        - Somebody's labrador wanders into the clubroom and lies down.
        - A moth circles the lamp above the corner table.
        - The church bells across the green begin their evening practice.
        - A walking stick slides down the wall and clatters on the floor.
        - An elderly member polishes his spectacles on the end of his tie.
        - A tractor goes past the clubroom with its lights flashing.
        - A draught from the door sets the window blind tapping.
      other_fact: there are biscuits in the tin
      other_true:
        - The caretaker tips a whole packet of biscuits into the tin.
        - A member lifts the lid of the tin, revealing a heap of shortbread biscuits.
        - The tea lady tilts the tin to show that it is full of biscuits.
      other_false:
        - The caretaker turns the biscuit tin upside down, and nothing but crumbs falls out.
        - A member lifts the lid of the biscuit tin, revealing that it is empty.
        - The tea lady empties the biscuit tin into a bag and takes it away.

  - id: rhetorical-question-8
    phenomenon: rhetorical question
    columns: {half: test}
    shared_memories:
      - Renske and Daisuke rent two cramped rooms upstairs in a house.
      - There is no space left in either.
      - Daisuke has just proposed taking a friend's piano.
    utterance: 'Renske asks Daisuke: "Where would we put a piano?"'
    fact: the ground floor is being added to the lease
    speaker: {name: Renske, gender: female, goal: Renske wants a comfortable home.}
    listener: {name: Daisuke, gender: male, goal: Daisuke wants to agree on things with Renske.}
    beliefs:
      speaker: Renske heard from the agent that the ground floor is being added to the lease.
      listener: Daisuke has just read in an email that the ground floor is being added to the lease.
      irrelevant: the corner shop is being painted by the owner
    options:
      inform: To say that they are about to get more space
      indirect: To agree that it would never fit and give up
      literal: To point out a spot near the window downstairs
      wait: To wait a moment for a reply before going on
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the window cleaner
      true:
        - The landlady comes upstairs and announces that she is adding the ground floor to the lease.
        - On speakerphone, the letting agent says that the tenancy will take in the downstairs rooms as well.
        - A solicitor reads out the owner's latest terms, which extend the lease to the whole ground floor.
        - The property manager calls in to say that the upstairs tenants get downstairs too, with no room excluded.
        - The agency's clerk holds up today's binding agreement, which joins the ground floor to the two rented rooms.
      false:
        - The landlady stops on the landing and announces that she is keeping the ground floor off the lease.
        - On speakerphone, the letting agent says that the tenancy will cover the two upstairs rooms alone.
        - A solicitor holds up the owner's latest terms, which limit the lease to the two upper rooms.
        - The property manager drops by to say that the tenants get their two rooms, with no space downstairs.
        - The agency's clerk reads out today's binding agreement, which reserves the ground floor for the owner's private use.
      neutral:
        - A pigeon lands on the gutter and coos at the skylight.
        - A sock drops from the drying rack onto the carpet.
        - A bus goes by and makes the mugs rattle on their hooks.
        - A dog in the next garden barks at a passing squirrel.
        - A postcard slips from the edge of the mirror and flutters down.
        - The smell of frying onions drifts in from across the street.
        - A ladybird crawls up the inside of the window frame.
        - The kettle comes to the boil and clicks itself off.
      other_fact: the bathroom tap is dripping
      other_true:
        - Through the open bathroom door, the tap can be seen dripping steadily.
        - A plumber looks at the bathroom tap and points out a steady drip.
        - The bathroom tap gives a gurgle and starts plinking drops into the basin.
      other_false:
        - Through the open bathroom door, the tap can be seen to be perfectly dry.
        - A plumber tightens the bathroom tap and shows that it holds without a drip.
        - A handyman fits a washer to the bathroom tap, leaving it dry and silent.
