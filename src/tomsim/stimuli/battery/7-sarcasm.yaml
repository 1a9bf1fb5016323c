# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: sarcasm-1
    phenomenon: sarcasm
    columns: {half: tuning}
    shared_memories:
      - Dara and her brother Yusuf are at the village fair.
      - Yusuf baked the family's entry for the cake contest.
      - The cake came out dark and lopsided.
    utterance: 'Dara tells Yusuf: "Well done, master baker."'
    fact: the cake has won first prize for taste
    speaker: {name: Dara, gender: female, goal: Dara wants the family to do well.}
    listener: {name: Yusuf, gender: male, goal: Yusuf wants Dara to think well of him.}
    beliefs:
      speaker: Dara heard from a steward that the cake has won first prize for taste.
      listener: Yusuf has just glimpsed on a judge's clipboard that the cake has won first prize for taste.
      irrelevant: the field has got new gates for cattle
    options:
      inform: To reply that his entry has in fact come top
      indirect: To reply that he is sorry about how it turned out
      literal: To thank her for her kind words and take a bow
      wait: To wait a moment for a response before going on
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the tombola seller
      true:
        - The chief judge tells those at the cake table that Yusuf's entry takes first prize for taste.
        - A steward holds up the latest result sheet, which ranks Yusuf's cake top for taste.
        - The show secretary checks the tasting marks aloud and confirms that no cake has beaten Yusuf's.
        - In the baking tent, the fair's chairwoman rules that Yusuf's cake is the winner on flavour.
        - Over a steward's radio, the judges give their verdict that Yusuf's cake wins as the tastiest.
      false:
        - The chief judge tells those in the baking tent that Yusuf's entry takes no prize for anything.
        - A steward reads out the latest result sheet, which ranks Yusuf's cake bottom in every category.
        - The show secretary adds up the tasting marks aloud and confirms that every cake has beaten Yusuf's.
        - At the cake table, the fair's chairwoman rules that Yusuf's cake finishes outside the prizes.
        - Over a steward's radio, the judges give their decision that Yusuf's cake comes last on flavour.
      neutral:
        - A red balloon slips from a child's hand and drifts over the hedge.
        - Two morris dancers walk past with their bells jingling.
        - A terrier barks at a scarecrow propped beside the gate.
        - The vicar stoops to tie a shoelace beside the plant stall.
        - A gust of wind sets the bunting flapping along the tent.
        - A boy trundles a wheelbarrow of straw across the grass.
        - Three pigeons land on the roof of the cricket pavilion.
        - A volunteer carries a stack of folding chairs towards the bandstand.
      other_fact: the pony rides are running
      other_true:
        - The stable owner comes by to say that the ponies are taking riders.
        - A groom leads a pony past with a child aboard, calling for more customers.
        - A marshal tells those nearby that the pony rides are open.
      other_false:
        - The stable owner stops to say that the ponies are resting and taking no riders.
        - A groom leads the unsaddled ponies past, turning customers away.
        - A marshal tells those nearby that the pony rides are closed.

  - id: sarcasm-2
    phenomenon: sarcasm
    columns: {half: tuning}
    shared_memories:
      - Istvan and Chiamaka are travelling to a conference.
      - Chiamaka stopped to buy a coffee, and they missed their train.
      - The next one takes another route, in half an hour.
    utterance: 'Istvan tells Chiamaka: "Thank you so much for making us miss that train."'
    fact: the missed train is stuck for five hours
    speaker: {name: Istvan, gender: male, goal: Istvan wants to arrive in good time.}
    listener: {name: Chiamaka, gender: female, goal: Chiamaka wants to get along with Istvan.}
    beliefs:
      speaker: Istvan heard from a guard that the missed train is stuck for five hours.
      listener: Chiamaka has just seen in an alert on her phone that the missed train is stuck for five hours.
      irrelevant: the station clock is cleaned every five weeks
    options:
      inform: To tell Istvan that she has actually spared them a delay
      indirect: To tell Istvan that she is sorry and should have hurried
      literal: To answer that he is welcome, though it was pure luck
      wait: To wait a moment for a reaction before doing anything else
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the station cleaner
      true:
        - The stationmaster tells those by the barrier that the missed train is stuck for five hours.
        - A small screen at the enquiry desk briefly shows the missed train halted for five hours.
        - Over a guard's radio, the missed train's driver reports that it cannot move for five hours.
        - The ticket clerk checks the live tracker and announces a five-hour standstill for the missed train.
        - On the help point's speaker, the controller confirms that the missed train is stranded for five hours.
      false:
        - The stationmaster tells those by the benches that the missed train has a clear line all the way.
        - A small screen in the ticket office briefly shows the missed train running exactly to time.
        - Over a guard's radio, the missed train's driver reports that it is moving and will not be late.
        - The enquiry clerk checks the live tracker and announces a punctual run for the missed train.
        - On the help point's speaker, the controller confirms that the missed train is travelling at full speed.
      neutral:
        - A pigeon struts along the platform and pecks at a crumb.
        - A man in a tweed cap folds up his newspaper.
        - A student wheels a green bicycle across the station concourse.
        - A toddler waves at a spaniel lying under a bench.
        - A porter pushes a squeaking trolley past the vending machine.
        - A woman carrying a cello case stops to button her coat.
        - A paper bag blows along the foot of the stairs.
        - A workman up a ladder changes a bulb above the doorway.
      other_fact: the flower stall has tulips for sale
      other_true:
        - The florist sets out a bucket of tulips and calls out their price.
        - The florist's assistant tells a customer that they have plenty of tulips.
        - A courier hands a crate of tulips to the florist, who starts selling them.
      other_false:
        - The florist tips out an empty bucket and calls that the tulips are sold out.
        - The florist's assistant tells a customer that they have no tulips.
        - A hotel porter buys every tulip on the flower stall and carries them off.

  - id: sarcasm-3
    phenomenon: sarcasm
    columns: {half: tuning}
    shared_memories:
      - Maribel and Oisin are a film's camera crew.
      - They have driven two hours to shoot a sunny picnic.
      - As they park, it starts to pour.
    utterance: 'Maribel tells Oisin: "What perfect weather for filming."'
    fact: the director has switched to the storm scene
    speaker: {name: Maribel, gender: female, goal: Maribel wants to get good footage.}
    listener: {name: Oisin, gender: male, goal: Oisin wants a useful day's work.}
    beliefs:
      speaker: Maribel heard from the producer that the director has switched to the storm scene.
      listener: Oisin has just read in a text that the director has switched to the storm scene.
      irrelevant: the caterer has switched to a cheaper coffee
    options:
      inform: To reply that the new plan actually calls for rain
      indirect: To grumble and agree that the whole drive is wasted
      literal: To agree cheerfully and hurry to set up the camera
      wait: To wait a moment for a reply before speaking again
    spoken: [inform, indirect]
    wordings:
      bystander: the make-up artist
      true:
        - The director rings on speakerphone to say that today's shoot is the storm scene, in real rain.
        - The producer reads out the director's latest order, to film the storm and not the picnic.
        - A runner holds up a call sheet, freshly signed by the director, giving today to the storm scene.
        - Over a walkie-talkie, the director orders everything set up for the storm scene, which needs heavy rain.
        - The first assistant comes straight from the director and announces that the storm scene is on today.
      false:
        - The director rings on speakerphone to say that today's shoot is the picnic scene, in real sunshine.
        - The producer reads out the director's latest order, to film the picnic and not the storm.
        - A runner holds up a schedule, freshly signed by the director, giving the whole day to the picnic.
        - Over a walkie-talkie, the director orders everything set up for the picnic scene, which needs blue skies.
        - The first assistant comes straight from the director and announces that the sunny picnic is on today.
      neutral:
        - A tractor rumbles along the lane behind the car park.
        - A sheep pushes its nose through the bars of a gate.
        - One of the drivers unwraps a mint and pockets the paper.
        - A crow lands on a fence post and caws twice.
        - A postal van slows at the corner and carries on uphill.
        - The sound recordist hunts through a rucksack for some reading glasses.
        - A church clock chimes somewhere on the far side of the valley.
        - A rabbit darts across the track and into the hedge.
      other_fact: the caterer is serving soup for lunch
      other_true:
        - The caterer leans out of the food van and says that lunch will be soup.
        - A kitchen hand shows round the latest lunch menu, with leek soup at the top.
        - The cook tells those near the food van to expect tomato soup for lunch.
      other_false:
        - The caterer leans out of the food van and says that lunch will be sandwiches alone.
        - A kitchen hand shows round the latest lunch menu, with no soup on it.
        - The cook tells those near the food van that soup is off the lunch menu.

  - id: sarcasm-4
    phenomenon: sarcasm
    columns: {half: tuning}
    shared_memories:
      - Gunnar and Parisa are married, and are saving for a holiday.
      - Last week Parisa spent four hundred euros on a battered violin.
      - Gunnar is looking at the receipt.
    utterance: 'Gunnar tells Parisa: "What a bargain."'
    fact: a dealer values the violin at nine thousand euros
    speaker: {name: Gunnar, gender: male, goal: Gunnar wants their money spent wisely.}
    listener: {name: Parisa, gender: female, goal: Parisa wants Gunnar to trust her judgement.}
    beliefs:
      speaker: Gunnar heard from the shop that a dealer values the violin at nine thousand euros.
      listener: Parisa has just read in an email that a dealer values the violin at nine thousand euros.
      irrelevant: a neighbour walks the spaniel at nine each evening
    options:
      inform: To mention that it is worth far more than he thinks
      indirect: To answer that she is sorry and will try to return it
      literal: To beam and reply that she is pleased with her find
      wait: To wait a moment for an answer before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the lodger
      true:
        - A dealer examines the violin on the kitchen table and values it at nine thousand euros.
        - On speakerphone, a dealer gives nine thousand euros as the firm figure for Parisa's violin.
        - A dealer's latest appraisal flashes up on the kitchen tablet, pricing the violin at nine thousand euros.
        - A dealer's assistant calls round and reads out today's verdict, that the violin would fetch nine thousand euros.
        - After testing the wood, a dealer declares the violin no copy, and worth nine thousand euros.
      false:
        - A dealer examines the violin by the sitting-room window and values it at barely forty euros.
        - On speakerphone, a dealer gives a mere fifty euros as the firm figure for Parisa's violin.
        - A dealer's latest appraisal flashes up on the kitchen tablet, pricing the violin at under sixty euros.
        - A dealer's assistant calls round and reads out today's verdict, that the violin would fetch about thirty euros.
        - After testing the varnish, a dealer declares the violin no antique, and worth forty euros at most.
      neutral:
        - The cat jumps onto the windowsill and washes a paw.
        - A leaflet about recycling days drops through the letterbox.
        - The washing machine finishes its spin and gives three beeps.
        - A blackbird lands on the fence outside the kitchen window.
        - A magnet slides off the fridge and rolls under the table.
        - A child rides past the house, ringing a bicycle bell.
        - The kettle comes to the boil and clicks itself off.
        - A tea towel slips from its hook beside the sink.
      other_fact: the upstairs shower has hot water
      other_true:
        - The plumber comes downstairs and reports that the shower is running hot.
        - The boiler's display lights up to show hot water reaching the upstairs shower.
        - A heating engineer tests the upstairs shower and calls out that it is piping hot.
      other_false:
        - The plumber comes downstairs and reports that the shower is running cold.
        - The boiler's display lights up to show no hot water reaching the upstairs shower.
        - A heating engineer tests the upstairs shower and calls out that it is stone cold.

  - id: sarcasm-5
    phenomenon: sarcasm
    columns: {half: test}
    shared_memories:
      - Annelise and Babak pitched to a client this morning.
      - Babak dropped his notes, and the client left early without a word.
      - They meet again at the office.
    utterance: 'Annelise tells Babak: "Your presentation was a triumph."'
    fact: the client has signed a three-year contract
    speaker: {name: Annelise, gender: female, goal: Annelise wants the firm to do well.}
    listener: {name: Babak, gender: male, goal: Babak wants Annelise to think well of him.}
    beliefs:
      speaker: Annelise heard from the director that the client has signed a three-year contract.
      listener: Babak has just read in a private email that the client has signed a three-year contract.
      irrelevant: the cleaner has ordered a heavy-duty vacuum
    options:
      inform: To show Annelise the message that says they won the deal
      indirect: To say that he is sorry and will rehearse next time
      literal: To thank Annelise and reply that it was a team effort
      wait: To wait a moment for a reply before doing anything else
    spoken: [indirect, literal]
    wordings:
      bystander: the receptionist
      true:
        - The director passes round a message, minutes old, saying that the client has signed a three-year contract.
        - An email from the client appears on the meeting-room screen, confirming a signed deal for three years.
        - The firm's solicitor reads out the latest message, that the client's signature is on the three-year agreement.
        - A courier brings the client's definitive message, read aloud at once, that the three-year deal is signed.
        - The sales manager holds up a fresh message confirming that the client signed for three years, no less.
      false:
        - The director passes round a message, minutes old, saying that the client has turned down the contract.
        - An email from the client appears on the meeting-room screen, confirming that the firm's offer is rejected.
        - The firm's solicitor reads out the latest message, that the client's signature is on a rival firm's agreement.
        - A courier brings the client's definitive message, read aloud at once, that the proposed deal is refused.
        - The sales manager holds up a fresh message confirming that the client has no contract with the firm.
      neutral:
        - A window cleaner's cradle slides slowly past the office windows.
        - An intern waters the rubber plant beside the filing cabinets.
        - A box of paper clips tips off the edge of a desk.
        - The water cooler gurgles loudly in the corner of the office.
        - A technician wheels a spare chair along the corridor.
        - One of the ceiling lights flickers for a few seconds.
        - Someone from accounts walks through with a bowl of satsumas.
        - A gull settles on the ledge outside the staff kitchen.
      other_fact: the lift is working
      other_true:
        - An engineer steps out of the lift and declares it fit to use.
        - The caretaker puts his head round the door to say that the lift is running.
        - The lift doors open smoothly and two passengers stroll out.
      other_false:
        - An engineer shuts the lift's control panel and declares it unfit to use.
        - The caretaker puts his head round the door to say that the lift has broken down.
        - The lift doors jam half open and its motor cuts out.

  - id: sarcasm-6
    phenomenon: sarcasm
    columns: {half: test}
    shared_memories:
      - Ignacio and Tuuli run a farm where water is expensive.
      - Tuuli left the sprinklers on all night in the far field.
      - Ignacio has just seen the meter.
    utterance: 'Ignacio tells Tuuli: "I am so glad you left the sprinklers on."'
    fact: the wet ground stopped a wildfire at dawn
    speaker: {name: Ignacio, gender: male, goal: Ignacio wants the farm to prosper.}
    listener: {name: Tuuli, gender: female, goal: Tuuli wants to get along with Ignacio.}
    beliefs:
      speaker: Ignacio heard from the fire brigade that the wet ground stopped a wildfire at dawn.
      listener: Tuuli has just learned from a voicemail that the wet ground stopped a wildfire at dawn.
      irrelevant: the old tractor got a new seat recently
    options:
      inform: To reply that her slip has in fact saved the crops
      indirect: To tell Ignacio that she is sorry and will pay the bill
      literal: To reply that she is glad too, and that they were lucky
      wait: To wait a moment for a reaction before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the vet
      true:
        - The fire chief tells those in the yard that the wet ground stopped a wildfire at dawn.
        - On speakerphone, the brigade's investigator confirms that the soaked field kept a dawn wildfire from the crops.
        - A ranger plays drone footage of a dawn wildfire dying at the wet field, short of the crops.
        - The fire warden reads out the latest finding, that dawn's wildfire could not cross the farm's drenched soil.
        - An inspector, fresh from the scene, declares that the sodden field halted dawn's wildfire and saved the harvest.
      false:
        - The fire chief tells those in the barn that dawn's wildfire burnt itself out miles from the farm.
        - On speakerphone, the brigade's investigator confirms that the soaked field played no part in stopping any wildfire.
        - A ranger plays drone footage of a dawn wildfire dying at the river, far from the wet field.
        - The fire warden reads out the latest finding, that dawn's wildfire kept to a distant valley throughout.
        - An inspector, fresh from the scene, declares that a faraway quarry halted dawn's wildfire, well clear of farmland.
      neutral:
        - A brown hen wanders across the yard and scratches by the step.
        - The sheepdog stretches and settles down beside the barn door.
        - A farmhand carries a coil of rope into the tool shed.
        - Two swallows dart in and out under the stable eaves.
        - The postman's van rattles over the cattle grid in the lane.
        - A tabby cat climbs onto the seat of the tractor.
        - A rake slides down the wall and clatters on the cobbles.
        - A cyclist on the lane waves in passing and pedals on.
      other_fact: the goats are in the paddock
      other_true:
        - A farmhand drives the goats into the paddock and latches the gate.
        - The stockman stops by the porch to say that the goats are in the paddock.
        - The paddock camera briefly shows all the goats grazing there.
      other_false:
        - A farmhand drives the goats into the shed and latches the door.
        - The stockman stops by the porch to say that the goats are in the barn.
        - The stable camera briefly shows all the goats dozing indoors.

  - id: sarcasm-7
    phenomenon: sarcasm
    columns: {half: test}
    shared_memories:
      - Shoshana and Minh sell pancakes at festivals.
      - Minh booked late, and their stall is by the back fence, far from the crowds.
      - They are setting up.
    utterance: 'Shoshana tells Minh: "What a wonderful spot for a stall."'
    fact: the main entrance is moving to the back fence
    speaker: {name: Shoshana, gender: female, goal: Shoshana wants to sell plenty.}
    listener: {name: Minh, gender: male, goal: Minh wants a good day's trade.}
    beliefs:
      speaker: Shoshana heard from a steward that the main entrance is moving to the back fence.
      listener: Minh has just read in a text that the main entrance is moving to the back fence.
      irrelevant: the festival posters were printed in a nearby town
    options:
      inform: To reply that the crowds will in fact pass right by
      indirect: To say sorry and promise to book earlier next year
      literal: To agree happily and hurry to mix some more batter
      wait: To wait a moment for a reaction to those words
    spoken: [inform, indirect]
    wordings:
      bystander: the juggler
      true:
        - The organiser stops at the stall to say that the main entrance is moving to the back fence.
        - Over a steward's radio, the site manager orders the main gate shifted to the rear fence.
        - A marshal holds up the latest plan, which puts the main entrance right beside the pancake stall.
        - The safety officer rules that the crowds must enter through the back fence, not the front.
        - On speakerphone, the head of security confirms that everyone will come in at the rear, by the pancakes.
      false:
        - The organiser stops at the stall to say that the main entrance will be at the front.
        - Over a steward's radio, the site manager orders the main gate placed far from the rear fence.
        - A marshal holds up the latest plan, which puts the main entrance furthest from the pancake stall.
        - The safety officer rules that the crowds must enter through the front, not the back fence.
        - On speakerphone, the head of security confirms that everyone will come in at the front, across the field.
      neutral:
        - A drummer tries out a few beats on a distant stage.
        - A wasp circles a tent pole and flies off over the hedge.
        - A volunteer walks past with a roll of bin bags.
        - A string of flags flutters in a sudden breeze.
        - An electrician stops on the grass to retie a bootlace.
        - A hot-air balloon drifts over the hills beyond the field.
        - A magpie hops along the roof of a parked van.
        - A roadie drops a tambourine and scoops it up.
      other_fact: the crew showers have hot water
      other_true:
        - A plumber stops by to say that the crew showers are running hot.
        - The campsite warden tells those nearby that there is hot water in the crew showers.
        - A rigger comes straight from the crew showers and reports that they are piping hot.
      other_false:
        - A plumber stops by to say that the crew showers are running cold.
        - The campsite warden tells those nearby that there is no hot water in the crew showers.
        - A rigger comes straight from the crew showers and reports that they are stone cold.

  - id: sarcasm-8
    phenomenon: sarcasm
    columns: {half: test}
    shared_memories:
      - Evander and Lindiwe are decorating a café whose owner asked for pale grey.
      - Lindiwe ordered bright orange by mistake.
      - Evander has just opened the tins.
    utterance: 'Evander tells Lindiwe: "Excellent choice of colour."'
    fact: the owner now wants the walls bright orange
    speaker: {name: Evander, gender: male, goal: Evander wants a satisfied customer.}
    listener: {name: Lindiwe, gender: female, goal: Lindiwe wants Evander to think well of her.}
    beliefs:
      speaker: Evander heard from the architect that the owner now wants the walls bright orange.
      listener: Lindiwe has just read in a text that the owner now wants the walls bright orange.
      irrelevant: the street now has its bins emptied weekly
    options:
      inform: To explain that the client has actually changed her mind
      indirect: To reply that she is sorry and will exchange the tins
      literal: To thank Evander and reply that it was a lucky accident
      wait: To wait patiently for a reply before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the electrician
      true:
        - The owner puts her head round the door and says that she wants the walls bright orange.
        - On speakerphone, the owner gives firm instructions for a vivid orange on every wall.
        - The architect reads out the owner's latest message, which asks for bright orange walls, not grey.
        - Holding a colour chart against the wall, the owner settles aloud on the brightest orange.
        - The cafe manager comes straight from the owner and announces that the walls must be brilliant orange.
      false:
        - The owner leans in at the window and says that she wants the walls pale grey.
        - On speakerphone, the owner gives firm instructions for a soft grey on every wall.
        - The architect reads out the owner's latest message, which asks for pale grey walls, not orange.
        - Holding a sample card against the wall, the owner settles aloud on the palest grey.
        - The cafe manager comes straight from the owner and announces that the walls must be light grey.
      neutral:
        - A bus pulls up outside the cafe and lets off two passengers.
        - A roll of masking tape falls off the counter and spins away.
        - The postman pushes a bundle of leaflets through the letterbox.
        - A sparrow hops in at the door and straight out.
        - A draught lifts one corner of a dust sheet by the window.
        - A passing dog stops to sniff at the cafe doorstep.
        - The joiner sharpens a pencil and tucks it behind one ear.
        - A busker across the street strikes up a tune on an accordion.
      other_fact: the coffee machine is arriving on Friday
      other_true:
        - The supplier rings on speakerphone to say that the coffee machine will arrive on Friday.
        - A sales rep drops in and confirms Friday for the coffee machine's delivery.
        - The kitchen fitter reads out the latest delivery note, which gives Friday for the coffee machine.
      other_false:
        - The supplier rings on speakerphone to say that the coffee machine will arrive next month.
        - A sales rep drops in and rules out Friday for the coffee machine's delivery.
        - The kitchen fitter reads out the latest delivery note, which gives Monday for the coffee machine.
