# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: hyperbole-1
    phenomenon: hyperbole
    columns: {half: tuning}
    shared_memories:
      - Hana and Rafael are waiting for the evening ferry.
      - The ferry is ten minutes late.
      - Hana is an impatient traveller.
    utterance: 'Hana tells Rafael: "We are going to be here all night."'
    fact: every crossing has been cancelled until morning
    speaker: {name: Hana, gender: female, goal: Hana wants to reach the island.}
    listener: {name: Rafael, gender: male, goal: Rafael wants the trip to go well.}
    beliefs:
      speaker: Hana heard from a deckhand that every crossing has been cancelled until morning.
      listener: Rafael has just seen in an alert on his phone that every crossing has been cancelled until morning.
      irrelevant: every lamppost has been repainted since Easter
    options:
      inform: To break it to her that no boat is coming today
      indirect: To laugh and ask her to be a little more patient
      literal: To show her a quiet corner where they can sleep
      wait: To wait a moment for a reply before saying any more
    spoken: [inform, indirect]
    wordings:
      bystander: the cyclist
      true:
        - The harbour master steps into the waiting room and declares every crossing cancelled until morning.
        - The captain radios the ticket desk, loud and clear, that no boat will sail before tomorrow.
        - A clerk holds up the company's latest bulletin, which calls off all sailings for the night.
        - For a minute the screen by the gate shows all departures scrapped until six tomorrow morning.
        - Over the kiosk's speakerphone, the duty controller orders the whole fleet to stay in port until daybreak.
      false:
        - The harbour master stops by the benches and declares the evening crossing cleared to go ahead.
        - The captain radios the gate, loud and clear, that the ferry will be boarding within minutes.
        - A clerk reads out the company's latest bulletin, which says that no sailings are cancelled tonight.
        - For a minute the screen above the desk shows the evening departure confirmed, ten minutes behind time.
        - Over the ticket desk's speakerphone, the duty controller orders the whole fleet to keep sailing until midnight.
      neutral:
        - A gull lands on the railing and inspects an empty chip wrapper.
        - A small boy rolls a toy lorry along one of the benches.
        - A cleaner wheels a squeaking bucket across the waiting room floor.
        - Somebody's spaniel shakes itself and settles down under a seat.
        - An elderly man drops his crossword and stoops to pick it up.
        - The woman at the kiosk straightens a rack of postcards.
        - A paper cup rolls off the window sill and under the radiator.
        - Two students quietly compare the photographs on their cameras.
      other_fact: the drinks machine is working
      other_true:
        - A mechanic tests the drinks machine, and it pours a perfect cup of tea.
        - A passenger feeds a coin into the drinks machine and gets a steaming coffee.
        - The drinks machine lights up and fills a cup with cocoa for a porter.
      other_false:
        - A mechanic looks inside the drinks machine and pronounces its pump broken.
        - The drinks machine swallows a passenger's coin and flashes up a fault message.
        - The drinks machine gives a loud clunk, and all its lights go out.

  - id: hyperbole-2
    phenomenon: hyperbole
    columns: {half: tuning}
    shared_memories:
      - Magnus and Folasade are clearing out a workshop.
      - Magnus has just given a small crate a half-hearted push.
      - He often grumbles about heavy work.
    utterance: 'Magnus tells Folasade: "This crate weighs a ton."'
    fact: the crate holds a thousand kilos of lead
    speaker: {name: Magnus, gender: male, goal: Magnus wants to finish the job.}
    listener: {name: Folasade, gender: female, goal: Folasade wants to get the room cleared.}
    beliefs:
      speaker: Magnus heard from the owner that the crate holds a thousand kilos of lead.
      listener: Folasade has just read in the inventory that the crate holds a thousand kilos of lead.
      irrelevant: the street has a dozen rows of chestnuts
    options:
      inform: To answer that he is more right than he imagines
      indirect: To smile and offer to carry it outside herself
      literal: To discuss where they might hire a forklift for it
      wait: To wait a moment for a reaction before going on
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the apprentice
      true:
        - The owner looks in and states that the small crate holds a thousand kilos of lead.
        - A surveyor scans the crate and reports solid lead inside, a full tonne of it.
        - On speakerphone, the supplier checks the crate's serial number and gives its contents as a tonne of lead.
        - The auctioneer reads out the latest inventory, which lists a thousand kilos of lead ingots in the crate.
        - The foreman peers under the crate's lid and announces a tonne of lead, with no packing at all.
      false:
        - The owner calls in and states that the small crate holds three kilos of sawdust.
        - A surveyor runs a scanner over the crate and reports a few light cork tiles inside.
        - On speakerphone, the supplier looks up the crate's serial number and gives its contents as paper lampshades.
        - The auctioneer holds up the latest inventory, which lists five kilos of dusters in the crate.
        - The foreman shines a torch into the crate and announces a few rags, with no metal at all.
      neutral:
        - A sparrow flies in at the skylight and straight out of the door.
        - A faded calendar slips off its nail and lands on the bench.
        - A tabby cat wanders in and sniffs at a paint tin.
        - A gust of wind blows some dry leaves across the threshold.
        - A jar of screws topples over and spills along a shelf.
        - The postman pushes a seed catalogue through the workshop letterbox.
        - A spider lowers itself slowly from one of the rafters.
        - An ice cream van drives past the yard, playing its tune.
      other_fact: the workshop tap is giving water
      other_true:
        - A plumber turns on the workshop tap, and clear water gushes into the sink.
        - A window cleaner fills his bucket to the brim from the workshop tap.
        - The workshop tap splutters and then runs in a strong, steady stream.
      other_false:
        - A plumber shuts off the supply and shows that the workshop tap is dry.
        - A window cleaner opens the workshop tap fully and gets nothing but air.
        - The workshop tap gurgles and runs dry while a decorator is rinsing a brush.

  - id: hyperbole-3
    phenomenon: hyperbole
    columns: {half: tuning}
    shared_memories:
      - Esther and Nikhil are planning their wedding in his home village.
      - Their list has grown from forty guests to fifty.
      - Esther likes to dramatise.
    utterance: 'Esther tells Nikhil: "We will have the whole village at this wedding."'
    fact: Nikhil's mother has invited every household in the village
    speaker: {name: Esther, gender: female, goal: Esther wants a wedding that runs smoothly.}
    listener: {name: Nikhil, gender: male, goal: Nikhil wants to plan it well.}
    beliefs:
      speaker: Esther heard from the baker that Nikhil's mother has invited every household in the village.
      listener: Nikhil has just learned from a voicemail that Nikhil's mother has invited every household in the village.
      irrelevant: Nikhil's dentist has repainted every room in the surgery
    options:
      inform: To answer that her joke is in fact coming true
      indirect: To mention that ten more people is not so very many
      literal: To work out how many more chairs they need to hire
      wait: To wait a moment for a response before saying more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the florist
      true:
        - Nikhil's mother calls in and announces that she has invited every household in the village.
        - The wedding planner reads out the definitive tally, showing that Nikhil's mother has asked the entire village.
        - On speakerphone, Nikhil's mother says that no home in the village is without an invitation from her.
        - The postman checks his book and reports delivering invitations from Nikhil's mother to every door in the village.
        - Nikhil's father holds up his wife's own record of invitations sent, with all the village's families ticked.
      false:
        - Nikhil's mother calls in and announces that her invitations went to the listed fifty alone.
        - The wedding planner holds up the definitive tally, showing fifty people asked, counting those from Nikhil's mother.
        - On speakerphone, Nikhil's mother says that no one beyond the agreed fifty has an invitation from her.
        - The postman checks his book and reports that Nikhil's mother sent invitations solely to the fifty listed guests.
        - Nikhil's father reads out his wife's own record of invitations sent, which stops at the agreed fifty.
      neutral:
        - A hen strolls in from the yard and pecks at the doormat.
        - A pencil rolls off the kitchen table and under the dresser.
        - A tractor rumbles past the window with a load of hay.
        - The kettle on the stove comes to the boil and whistles.
        - A breeze lifts the curtain and ruffles a newspaper on the sill.
        - The family dog yawns and moves into a patch of sunlight.
        - A child runs along the lane outside, trailing a red kite.
        - A ripe pear drops from the tree and thuds on the porch.
      other_fact: the kitchen radio is working
      other_true:
        - A cousin switches on the kitchen radio, and dance music pours out.
        - An electrician tests the kitchen radio, which plays as clear as a bell.
        - The kitchen radio lights up and gives the cricket scores without a crackle.
      other_false:
        - A cousin tries every knob on the kitchen radio and gets nothing but silence.
        - An electrician opens up the kitchen radio and pronounces it broken.
        - The kitchen radio gives a sharp pop, and its dial goes dark.

  - id: hyperbole-4
    phenomenon: hyperbole
    columns: {half: tuning}
    shared_memories:
      - Cormac and Yasmin are sorting the furniture in their late aunt's house.
      - Cormac likes modern things.
      - He has stopped beside a shabby, old-fashioned armchair.
    utterance: 'Cormac tells Yasmin: "This chair belongs in a museum."'
    fact: the chair is the property of the city museum
    speaker: {name: Cormac, gender: male, goal: Cormac wants the house cleared.}
    listener: {name: Yasmin, gender: female, goal: Yasmin wants to deal with everything properly.}
    beliefs:
      speaker: Cormac heard from the solicitor that the chair is the property of the city museum.
      listener: Yasmin has just read in an old letter that the chair is the property of the city museum.
      irrelevant: the bridge is the oldest in the whole county
    options:
      inform: To explain that his joke happens to be the truth
      indirect: To reply that it is hideous and should be dumped
      literal: To discuss how they should ship it back safely
      wait: To wait a moment for a response before going on
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the gardener
      true:
        - The solicitor looks up from the deeds and rules that the armchair is the city museum's property.
        - A curator checks the armchair against her register and declares it on loan from the city museum.
        - On speakerphone, the executor says that the city museum owns the armchair and the family has no claim.
        - A valuer turns the armchair over and identifies it beyond doubt as part of the city museum's collection.
        - The probate clerk reads out the latest ruling, which names the city museum as the armchair's owner.
      false:
        - The solicitor goes through the deeds and rules that the worthless armchair is the family's property.
        - A curator checks the armchair against her register and declares it a cheap piece belonging to the estate.
        - On speakerphone, the executor says that the family owns the armchair and no one else has a claim.
        - A valuer tips the armchair up and identifies it beyond doubt as a chain-store purchase of the aunt's.
        - The probate clerk holds up the latest ruling, which names the aunt's heirs as the armchair's owners.
      neutral:
        - A moth flutters out of the curtains and circles the ceiling.
        - A pizza leaflet drops through the letterbox onto the hall mat.
        - A robin perches on the window ledge and peers inside.
        - A draught swings the pantry door shut with a soft click.
        - A roll of tape falls off the mantelpiece and wobbles across the floor.
        - A short shower of rain patters against the bay window.
        - Next door's cat slips in and sniffs along the skirting board.
        - Two children race past the front gate on their scooters.
      other_fact: the hall light is working
      other_true:
        - An electrician flicks the switch, and the hall light shines brightly.
        - The hall light blinks twice and then settles into a steady glow.
        - A meter reader tries the hall light, and it comes on at once.
      other_false:
        - An electrician tests the hall light and pronounces the fitting dead.
        - The hall light gives a fizz and a pop as its bulb blows.
        - A meter reader tries the hall light several times, and nothing happens.

  - id: hyperbole-5
    phenomenon: hyperbole
    columns: {half: test}
    shared_memories:
      - Ottilie and Samir are putting on a puppet show in a large hall.
      - Only twenty seats are booked, all by one school.
      - Ottilie is prone to gloom.
    utterance: 'Ottilie tells Samir: "Nobody is coming to this show."'
    fact: the school has called off the outing
    speaker: {name: Ottilie, gender: female, goal: Ottilie wants the company to survive.}
    listener: {name: Samir, gender: male, goal: Samir wants to make the best of the day.}
    beliefs:
      speaker: Ottilie heard from a teacher that the school has called off the outing.
      listener: Samir has just read in an email that the school has called off the outing.
      irrelevant: the baker has put up new shutters
    options:
      inform: To warn Ottilie that even their one booking is gone
      indirect: To explain that twenty children make a fine audience
      literal: To suggest packing the puppets back in their box
      wait: To wait quietly for an answer before saying more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the usher
      true:
        - On speakerphone, the head teacher says that the school has called off its outing to the show.
        - The box office manager reads out the school's latest message, which withdraws all twenty of its pupils.
        - A teacher looks into the hall to say that the trip is off and no children are coming.
        - The booking screen in the wings briefly shows the school's visit as cancelled, as of this minute.
        - The school secretary calls at the stage door with the head's decision to keep the class in lessons.
      false:
        - On speakerphone, the head teacher says that the school is going ahead with its outing to the show.
        - The box office manager holds up the school's latest message, which promises all twenty of its pupils.
        - A teacher steps into the hall to say that the trip is on and no children are missing.
        - The booking screen beside the stage briefly shows the school's visit as confirmed, as of this minute.
        - The school secretary calls at the side door with the head's decision to send the class along.
      neutral:
        - A pigeon struts along the ledge outside the hall's high window.
        - A cleaner pushes a wide broom down the side aisle.
        - A reel of thread rolls off the stage and under the steps.
        - The old floorboards creak as a porter crosses the hall.
        - A stray balloon drifts along the ceiling towards the balcony.
        - A courier puts his head in to ask the way to the library.
        - A shaft of sunlight picks out the dust above the stage.
        - A coat slides off its peg and lands in a heap.
      other_fact: the storeroom is locked
      other_true:
        - The caretaker turns his key in the storeroom door and tests the handle.
        - A porter tugs at the storeroom door and finds it firmly locked.
        - The hall warden locks the storeroom and drops the key into her pocket.
      other_false:
        - The caretaker unlocks the storeroom and leaves its door on the latch.
        - A porter nudges the storeroom door, and it swings wide open.
        - The hall warden looks into the storeroom and walks off, leaving it unlocked.

  - id: hyperbole-6
    phenomenon: hyperbole
    columns: {half: test}
    shared_memories:
      - Teodor and Akosua are sending their film to a festival over the internet.
      - The upload began five minutes ago.
      - Teodor is impatient with computers.
    utterance: 'Teodor tells Akosua: "This is going to take a week."'
    fact: the upload has seven days left to run
    speaker: {name: Teodor, gender: male, goal: Teodor wants the film to arrive.}
    listener: {name: Akosua, gender: female, goal: Akosua wants to get the film delivered.}
    beliefs:
      speaker: Teodor saw on his laptop that the upload has seven days left to run.
      listener: Akosua has just seen in a log on her phone that the upload has seven days left to run.
      irrelevant: the café has seven kinds of herbal tea
    options:
      inform: To say that his wild guess is actually right
      indirect: To laugh and reply that it will be done soon
      literal: To propose sending a copy on a drive instead
      wait: To wait a moment for an answer before saying more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the sound recordist
      true:
        - The big monitor briefly flashes a fresh reading, giving the upload seven days left to run.
        - A technician measures the line and announces that the film needs a full week to go through.
        - On speakerphone, the festival's engineer says that the transfer will finish in a week and no sooner.
        - The network manager looks in to say that the speed she has set means seven more days' uploading.
        - The studio's administrator reads out the live server log, which puts completion exactly one week away.
      false:
        - The big monitor briefly flashes a fresh reading, giving the upload six minutes left to run.
        - A technician tests the line and announces that the film needs ten minutes to go through.
        - On speakerphone, the festival's engineer says that the transfer will finish in eight minutes and no later.
        - The network manager looks in to say that the speed she has set means five more minutes' uploading.
        - The studio's administrator holds up the live server log, which puts completion a few minutes away.
      neutral:
        - A corner of a poster peels away from the editing room wall.
        - A bluebottle buzzes round the room and settles on the blind.
        - Someone in the corridor laughs loudly at a colleague's joke.
        - A stack of old scripts slides off the arm of the sofa.
        - A cleaner comes in and empties the waste paper basket.
        - A motorbike roars down the street below the studio window.
        - A dry leaf drops from the rubber plant in the corner.
        - An actor wanders in, collects his scarf and wanders out.
      other_fact: there is milk in the studio fridge
      other_true:
        - The receptionist puts two full bottles of milk into the studio fridge.
        - An intern opens the studio fridge, revealing a large carton of milk.
        - A cameraman looks in the studio fridge and announces that there is plenty of milk.
      other_false:
        - The receptionist takes all the milk from the studio fridge and carries it off.
        - An intern opens the studio fridge, revealing nothing but bare shelves.
        - A cameraman looks in the studio fridge and announces that it is out of milk.

  - id: hyperbole-7
    phenomenon: hyperbole
    columns: {half: test}
    shared_memories:
      - Paloma and Eitan are classmates.
      - Yesterday a clip of Paloma tripping on stage was shared with their class of thirty.
      - Paloma is easily embarrassed.
    utterance: 'Paloma tells Eitan: "A million people have seen me fall over."'
    fact: the clip has passed a million views overnight
    speaker: {name: Paloma, gender: female, goal: Paloma wants to get through the week.}
    listener: {name: Eitan, gender: male, goal: Eitan wants to be an honest friend.}
    beliefs:
      speaker: Paloma heard from her sister that the clip has passed a million views overnight.
      listener: Eitan has just discovered on a foreign website that the clip has passed a million views overnight.
      irrelevant: the gym has received a dozen new footballs
    options:
      inform: To answer that it has spread further than she thinks
      indirect: To mention that it was only their class, who will forget
      literal: To ask Paloma how she wants to handle her sudden fame
      wait: To wait a moment for a reply before adding anything
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the class monitor
      true:
        - The computing teacher briefly projects the stage clip's verified count, which passed a million views overnight.
        - On speakerphone, the video site's moderator says that a million people watched the stage clip during the night.
        - The head reads out the site's latest audit, giving the stage clip over a million viewers since yesterday.
        - A technician traces every copy of the stage clip and reports no fewer than a million plays overnight.
        - The deputy head holds up checked figures showing that the stage clip's audience topped a million last night.
      false:
        - The computing teacher briefly projects the stage clip's verified count, which stands at thirty views altogether.
        - On speakerphone, the video site's moderator says that the stage clip has been watched by one class alone.
        - The head holds up the site's latest audit, giving the stage clip under thirty viewers since yesterday.
        - A technician traces every copy of the stage clip and reports no plays outside the class overnight.
        - The deputy head reads out checked figures showing that the stage clip's audience stopped at thirty last night.
      neutral:
        - A pencil case slides off a desk and spills across the floor.
        - A wasp bumps along the classroom window and finds its way out.
        - The caretaker walks past the door with a stepladder on his shoulder.
        - A football thumps against the wall outside the classroom.
        - A younger pupil comes in to borrow a box of chalk.
        - The map of the world sags from one of its drawing pins.
        - Someone in the music room starts practising scales on a clarinet.
        - A boy by the radiator noisily sharpens three coloured pencils.
      other_fact: the canteen is serving pizza today
      other_true:
        - The cook puts her head round the door and announces pizza for lunch today.
        - A prefect reads out the canteen's latest menu, which has pizza at the top.
        - The catering manager stops by to say that today's pizzas are going into the oven.
      other_false:
        - The cook puts her head round the door and announces that pizza is off today.
        - A prefect reads out the canteen's latest menu, which offers nothing but stew.
        - The catering manager stops by to say that the canteen has no pizza today.

  - id: hyperbole-8
    phenomenon: hyperbole
    columns: {half: test}
    shared_memories:
      - Laszlo and Imani set out two hours ago from a village in the French Pyrenees.
      - They planned a short local loop.
      - Laszlo often grumbles on walks.
    utterance: 'Laszlo tells Imani: "We have walked all the way to Spain."'
    fact: the path crossed the Spanish border a mile back
    speaker: {name: Laszlo, gender: male, goal: Laszlo wants to get back for dinner.}
    listener: {name: Imani, gender: female, goal: Imani wants the walk to go well.}
    beliefs:
      speaker: Laszlo noticed on a marker stone that the path crossed the Spanish border a mile back.
      listener: Imani has just seen on her phone that the path crossed the Spanish border a mile back.
      irrelevant: the hotel changed its breakfast menu a year ago
    options:
      inform: To reply that they have come further than he thinks
      indirect: To laugh and say that it has only been a stroll
      literal: To check if he thought to bring his passport today
      wait: To wait a moment for a response to those words
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the birdwatcher
      true:
        - A ranger stops on the path and says that it crossed the Spanish border a mile earlier.
        - A surveyor holds up his satellite receiver, which places this spot a mile along the path into Spain.
        - A border guard strolls up and states that the last mile of path is Spanish soil, not French.
        - A mountain guide spreads out the official map and pinpoints the path here, a mile inside Spain.
        - Over a shepherd's radio, the park office fixes this stretch of path at a mile beyond Spain's frontier.
      false:
        - A ranger pauses on the path and says that it has kept well inside France throughout.
        - A surveyor holds out his satellite receiver, which places this spot in France, a mile from the village.
        - A border guard walks up and states that the whole of this path is French soil, not Spanish.
        - A mountain guide unfolds the official map and pinpoints the path here, on the French village's local loop.
        - Over a shepherd's radio, the park office fixes this stretch of path at nine miles short of Spain.
      neutral:
        - A marmot whistles from a boulder and dives into its burrow.
        - A vulture circles slowly over the slope and glides away.
        - Cowbells clank somewhere among the trees below the path.
        - A lizard darts across a flat stone and into the grass.
        - A pine cone drops from a branch and bounces downhill.
        - A runner in a yellow vest trots past with a nod.
        - A blue butterfly settles on a thistle beside the path.
        - A gust of wind sends ripples through the long grass.
      other_fact: the cattle trough has water in it
      other_true:
        - A farmer opens a valve and fills the cattle trough to the brim.
        - A cow plunges her nose into the trough and drinks, splashing water everywhere.
        - The pipe above the cattle trough gurgles and pours water into it.
      other_false:
        - A farmer pulls out the plug and drains the cattle trough completely.
        - A cow noses round the trough, which is plainly empty, and ambles off.
        - A farmhand tips the cattle trough over and sets it down empty.
