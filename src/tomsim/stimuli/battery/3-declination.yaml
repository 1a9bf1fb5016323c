# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: declination-1
    phenomenon: indirect declination
    columns: {half: tuning}
    shared_memories:
      - Odile is visiting her cousin Kenji, who lives near the station.
      - Kenji has just invited her to stay for the family meal.
      - The family usually eats at seven.
    utterance: 'Odile tells Kenji: "My train leaves at six."'
    fact: the meal has been moved to three o'clock
    speaker: {name: Odile, gender: female, goal: Odile wants to be home tonight.}
    listener: {name: Kenji, gender: male, goal: Kenji wants to be a good host.}
    beliefs:
      speaker: Odile heard from Kenji's mother that the meal has been moved to three o'clock.
      listener: Kenji has just read in a text that the meal has been moved to three o'clock.
      irrelevant: the street has been lined with new trees
    options:
      inform: To tell Odile that they are eating early this time
      indirect: To answer that it is a pity and suggest another day
      literal: To offer to walk her to the platform after dessert
      wait: To wait a moment for a reply before doing anything else
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the neighbour
      true:
        - Kenji's mother comes out of the kitchen and announces that today's meal will be at three.
        - Kenji's father, who is doing the cooking, declares that the family eats at three and no later.
        - On speakerphone, Kenji's grandmother rules that everyone is to sit down to eat at three today.
        - A message from Kenji's mother flashes up on the kitchen tablet, fixing the meal for three.
        - Putting down the phone, Kenji's aunt reports the cook's final word, which is dinner at three.
      false:
        - Kenji's mother looks up from her recipe and announces that dinner will be served at seven.
        - Kenji's father, who is doing the cooking, declares that the family eats at seven and no sooner.
        - On speakerphone, Kenji's grandmother rules that the whole family is to eat at seven this evening.
        - A message from Kenji's father flashes up on the kitchen tablet, setting today's meal for seven.
        - Coming from the stove, Kenji's aunt reports that the cooks have settled on seven for dinner.
      neutral:
        - The cat jumps onto the windowsill and knocks off a pencil.
        - A gust of wind sets the chimes ringing on the porch.
        - Kenji's father hunts for his glasses and finds them on his head.
        - A sparrow lands on the balcony rail and flies off.
        - Kenji's aunt waters the fern in the corner of the hall.
        - A magazine slides off the arm of the sofa onto the rug.
        - Kenji's mother straightens a picture on the living room wall.
        - Somebody across the road practises a few scales on a flute.
      other_fact: the washing machine is out of order
      other_true:
        - A repairman examines the washing machine and announces that its motor will not run.
        - Kenji's mother tries the washing machine, which groans and stops dead.
        - Kenji's father tests the washing machine and declares it broken.
      other_false:
        - A repairman examines the washing machine and announces that nothing is wrong with it.
        - Kenji's mother tries the washing machine, which fills and spins perfectly.
        - Kenji's father tests the washing machine and declares it sound.

  - id: declination-2
    phenomenon: indirect declination
    columns: {half: tuning}
    shared_memories:
      - Bilal and Freya are colleagues.
      - Freya has just invited Bilal on her club's Sunday ride.
      - Riders have always had to bring their own bicycles.
    utterance: 'Bilal tells Freya: "I don''t own a bike."'
    fact: the club now lends bikes to guests on request
    speaker: {name: Bilal, gender: male, goal: Bilal wants to stay friendly with Freya.}
    listener: {name: Freya, gender: female, goal: Freya wants company on Sunday.}
    beliefs:
      speaker: Bilal saw on a poster that the club now lends bikes to guests on request.
      listener: Freya has just read in a members' email that the club now lends bikes to guests on request.
      irrelevant: the office now buys its paper from a wholesaler
    options:
      inform: To answer that he could simply borrow one for Sunday
      indirect: To reply that she understands and will ask someone else
      literal: To ask him for his height, to reserve the right size
      wait: To wait quietly for a reply before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the receptionist
      true:
        - The club's chairman drops by the office and announces that any guest who asks can borrow a bike.
        - On speakerphone, the club secretary rules that visiting riders need not bring bicycles, as loans are available.
        - The club's live booking page, briefly on the shared screen, offers guests a loan bike on request.
        - Fresh from a committee vote, the club treasurer says that spare bikes are open to guests who ask.
        - Sunday's ride leader calls in to say that the club will supply a bicycle whenever a visitor asks.
      false:
        - The club's chairman drops by the office and announces that any guest who rides must bring a bike.
        - On speakerphone, the club secretary rules that visiting riders should not expect bicycles, as loans are forbidden.
        - The club's live booking page, briefly on the shared screen, limits rides to guests with their own bikes.
        - Fresh from a committee vote, the club treasurer says that guests who ask for bikes will be refused.
        - Sunday's ride leader calls in to say that the club leaves every visitor to supply their own bicycle.
      neutral:
        - A courier leaves a box of envelopes beside the front desk.
        - The water cooler gurgles loudly in the corner of the office.
        - An intern spills a tub of paper clips across the carpet.
        - A pigeon struts along the ledge outside the office window.
        - The office manager lowers a blind against the afternoon glare.
        - A telephone rings twice on an empty desk and stops.
        - Someone from accounts wanders through, looking for a missing stapler.
        - The cleaner empties the recycling bin beside the filing cabinets.
      other_fact: the photocopier is jammed
      other_true:
        - An intern tries the photocopier, which crumples the sheet and grinds to a halt.
        - The office manager inspects the photocopier and announces that paper is stuck inside.
        - A technician opens the photocopier and reports that its rollers are blocked.
      other_false:
        - An intern tries the photocopier, which turns out ten clean sheets in a row.
        - The office manager inspects the photocopier and announces that it is running smoothly.
        - A technician opens the photocopier and reports that its rollers are clear.

  - id: declination-3
    phenomenon: indirect declination
    columns: {half: tuning}
    shared_memories:
      - Carmen and Olumide are old friends.
      - Olumide has just invited Carmen to the opening of his exhibition on Saturday.
      - The gallery's openings have always been for adults only.
    utterance: 'Carmen tells Olumide: "I have the kids on Saturday."'
    fact: the gallery has decided to admit children this time
    speaker: {name: Carmen, gender: female, goal: Carmen wants to stay close to Olumide.}
    listener: {name: Olumide, gender: male, goal: Olumide wants his friends to see his work.}
    beliefs:
      speaker: Carmen heard from the curator that the gallery has decided to admit children this time.
      listener: Olumide has just read in an email that the gallery has decided to admit children this time.
      irrelevant: the bakery has started to sell walnut loaves again
    options:
      inform: To tell Carmen that she can bring the whole family
      indirect: To answer that he is sorry she will be missing it
      literal: To write down their names to put on the guest list
      wait: To wait a moment for an answer before going on
    spoken: [inform, indirect]
    wordings:
      bystander: the photographer
      true:
        - The curator steps out of her office and announces that children are welcome at Saturday's opening.
        - Over the speakerphone, the gallery's owner rules that there will be no age limit on Saturday.
        - The gallery's director tells the doorman loudly to let youngsters in with their parents on Saturday.
        - Straight from the trustees' meeting, the manager declares Saturday's opening an event for all ages.
        - An order from the owner appears briefly on the foyer screen, admitting under-eighteens to Saturday's opening.
      false:
        - The curator steps out of her office and announces that children are barred from Saturday's opening.
        - Over the speakerphone, the gallery's owner rules that there will be no children present on Saturday.
        - The gallery's director tells the doorman loudly to turn youngsters away at the entrance on Saturday.
        - Straight from the trustees' meeting, the manager declares Saturday's opening an event strictly for adults.
        - An order from the owner appears briefly on the foyer screen, reserving Saturday's opening for over-eighteens.
      neutral:
        - A technician climbs a stepladder and adjusts one of the spotlights.
        - A roll of tape trundles across the gallery floor and topples over.
        - The curator sneezes twice and searches her pockets for a tissue.
        - A bus rumbles past and rattles the gallery's front window.
        - Two porters carry an empty crate through to the storeroom.
        - The doorman shakes out the mat on the front step.
        - A moth flutters around the lamp on the reception desk.
        - An assistant sharpens a handful of pencils over the wastepaper basket.
      other_fact: the storeroom is locked
      other_true:
        - The caretaker turns his key in the storeroom door and announces that it is secured.
        - A porter tugs at the storeroom door and calls out that it is locked.
        - The manager checks the storeroom and reports that nobody can enter without a key.
      other_false:
        - The caretaker turns his key in the storeroom door and announces that it is unfastened.
        - A porter tugs at the storeroom door, which swings freely towards him.
        - The manager checks the storeroom and reports that nobody needs a key to enter.

  - id: declination-4
    phenomenon: indirect declination
    columns: {half: tuning}
    shared_memories:
      - Aurelio and Mei are neighbours.
      - Mei has just invited Aurelio to join her book group.
      - The group has met on Tuesday evenings for years.
    utterance: 'Aurelio tells Mei: "I teach on Tuesday evenings."'
    fact: the group is choosing a new meeting day
    speaker: {name: Aurelio, gender: male, goal: Aurelio wants to stay friendly with Mei.}
    listener: {name: Mei, gender: female, goal: Mei wants more people to read with.}
    beliefs:
      speaker: Aurelio heard from another member that the group is choosing a new meeting day.
      listener: Mei has just read in the organiser's email that the group is choosing a new meeting day.
      irrelevant: the postman is wearing a new winter coat
    options:
      inform: To reply that the usual slot is about to change
      indirect: To accept his refusal and let the matter drop
      literal: To cross that night off the list of possible dates
      wait: To wait a moment for an answer before saying more
    spoken: [inform, indirect]
    wordings:
      bystander: the window cleaner
      true:
        - The book group's organiser stops in the courtyard and announces that members are picking a different meeting night.
        - On speakerphone, the group's founder declares that Tuesdays are not staying, and another day is being sought.
        - Fresh from a members' vote, the group's secretary says they are leaving Tuesdays and comparing other evenings.
        - The woman who hosts the book group calls over the fence that Tuesday's replacement is being chosen.
        - The group's chairman reads out today's ruling, which drops Tuesdays and asks members to suggest alternatives.
      false:
        - The book group's organiser stops in the courtyard and announces that members are committed to Tuesday nights.
        - On speakerphone, the group's founder declares that Tuesdays are not negotiable, and the timetable is being kept.
        - Fresh from a members' vote, the group's secretary says they are keeping Tuesdays and rejecting other evenings.
        - The woman who hosts the book group calls over the fence that Tuesday is fixed for good.
        - The group's chairman reads out today's ruling, which asks members to keep Tuesdays free for years ahead.
      neutral:
        - A ginger cat strolls along the top of the courtyard wall.
        - The wind blows an empty flowerpot across the paving stones.
        - A van reverses slowly down the lane with its beeper sounding.
        - A blackbird splashes about in the birdbath by the gate.
        - A boy on a scooter rattles past the end of the path.
        - The caretaker sweeps a few leaves into a heap by the steps.
        - A tea towel slips off a washing line and lands in the hedge.
        - An aeroplane passes high overhead, leaving a thin white trail.
      other_fact: the courtyard tap is working
      other_true:
        - The caretaker tries the courtyard tap, and water gushes into his bucket.
        - A plumber tests the courtyard tap and announces that nothing is wrong with it.
        - The gardener turns on the courtyard tap and fills a can in seconds.
      other_false:
        - The caretaker tries the courtyard tap, and nothing comes out into his bucket.
        - A plumber tests the courtyard tap and announces that its valve has seized.
        - The gardener turns on the courtyard tap, which coughs and stays dry.

  - id: declination-5
    phenomenon: indirect declination
    columns: {half: test}
    shared_memories:
      - Ilse and Mandla share an office.
      - Mandla has just invited Ilse to his club's annual dinner.
      - The dinner has always been a hog roast and nothing else.
    utterance: 'Ilse tells Mandla: "I don''t eat meat."'
    fact: the caterer now offers vegetarian dishes on request
    speaker: {name: Ilse, gender: female, goal: Ilse wants to stay friendly with Mandla.}
    listener: {name: Mandla, gender: male, goal: Mandla wants company at the dinner.}
    beliefs:
      speaker: Ilse heard from another guest that the caterer now offers vegetarian dishes on request.
      listener: Mandla has just read in a members' email that the caterer now offers vegetarian dishes on request.
      irrelevant: the stationer now delivers printer paper on Mondays
    options:
      inform: To answer that there is a choice of food this year
      indirect: To say that he understands and will ask someone else
      literal: To note that down and send it with the booking form
      wait: To wait a moment for a response before saying any more
    spoken: [inform, indirect]
    wordings:
      bystander: the intern
      true:
        - On speakerphone, the caterer says that anyone who asks can have a vegetarian dish at the club dinner.
        - The club's president looks into the office and announces that diners who want no meat can order alternatives.
        - The caterer's live order form, briefly on the shared screen, lists meat-free meals for any guest requesting one.
        - Ending a call with the caterer, the dinner's organiser reports that requests for vegetarian plates will be met.
        - The catering firm's head chef calls in and states that he will cook meatless courses for whoever asks.
      false:
        - On speakerphone, the caterer says that anyone who comes to the club dinner will be served hog roast.
        - The club's president looks into the office and announces that diners will get pork, with no alternatives.
        - The caterer's live order form, briefly on the shared screen, lists hog roast as every guest's sole dish.
        - Ending a call with the caterer, the dinner's organiser reports that requests for vegetarian plates will be declined.
        - The catering firm's head chef calls in and states that he can cook pork alone, whoever asks.
      neutral:
        - A stack of folders slides off the top of the filing cabinet.
        - The post trolley squeaks along the corridor past the open door.
        - A ladybird crawls up the inside of the office window.
        - The caretaker comes in and reads the meter behind the door.
        - A car alarm sounds briefly in the street below the office.
        - A woman from payroll borrows the hole punch and hurries off.
        - The desk fan lifts a sticky note and drops it on the floor.
        - A cloud passes over, and the office darkens for a moment.
      other_fact: the lift is out of service
      other_true:
        - The caretaker puts his head in to say that the lift is not running.
        - An engineer announces from the doorway that he has switched the lift off.
        - The building manager reports over the desk intercom that the lift has broken down.
      other_false:
        - The caretaker puts his head in to say that the lift is not faulty and runs perfectly.
        - An engineer announces from the doorway that he has switched the lift on.
        - The building manager reports over the desk intercom that the lift is carrying passengers.

  - id: declination-6
    phenomenon: indirect declination
    columns: {half: test}
    shared_memories:
      - Yannick and Shirin are friends.
      - Shirin has just invited Yannick to a concert.
      - Her ticket agent has always wanted the money at once.
      - Shirin can only just afford her own seat.
    utterance: 'Yannick tells Shirin: "I don''t get paid until the thirtieth."'
    fact: the agent now lets customers pay a month later
    speaker: {name: Yannick, gender: male, goal: Yannick wants to stay out of debt.}
    listener: {name: Shirin, gender: female, goal: Shirin wants company at the concert.}
    beliefs:
      speaker: Yannick saw in an advertisement that the agent now lets customers pay a month later.
      listener: Shirin has just read in an email that the agent now lets customers pay a month later.
      irrelevant: the council now sweeps the square twice a week
    options:
      inform: To point out that nothing is due up front any more
      indirect: To answer that it is a pity he will be missing it
      literal: To agree to collect his share of the cost on that date
      wait: To wait a moment for an answer before saying any more
    spoken: [inform, indirect, literal]
    wordings:
      bystander: the waitress
      true:
        - On speakerphone, the ticket agent says that customers can book today and settle up a month afterwards.
        - The agency's live checkout page, briefly on a shared tablet, gives every buyer a month to pay.
        - Stopping at the cafe, the ticket agency's owner announces that she takes no money until a month later.
        - The agent's clerk reads out today's terms, under which payment falls due a month after booking.
        - The agency's manager declares on a video call that all tickets come with a month's credit.
      false:
        - On speakerphone, the ticket agent says that customers who book today have to settle up immediately.
        - The agency's live checkout page, briefly on a shared tablet, requires every buyer to pay at once.
        - Stopping at the cafe, the ticket agency's owner announces that she gives no credit, even for a month.
        - The agent's clerk reads out today's terms, under which payment falls due at the moment of booking.
        - The agency's manager declares on a video call that all tickets are sold for money up front.
      neutral:
        - A spaniel under the next table yawns and rolls over.
        - The coffee machine lets out a long hiss of steam.
        - A man in a raincoat folds his newspaper and leaves the cafe.
        - A teaspoon falls off a saucer and rings on the tiles.
        - The cook carries a crate of lemons through to the kitchen.
        - A toddler in a pushchair waves at the passing traffic.
        - The cafe's awning flaps noisily in a sudden gust of wind.
        - A woman by the window winds up a ball of green wool.
      other_fact: the cafe has run out of scones
      other_true:
        - The cook calls through the hatch that there is not a scone left.
        - The barista checks the larder and announces that the scones are all gone.
        - The cafe's proprietor holds up an empty tin and declares the scones sold out.
      other_false:
        - The cook calls through the hatch that there is no shortage of scones.
        - The barista checks the larder and announces that there are two dozen scones.
        - The cafe's proprietor holds up a full tin and declares the scones ready.

  - id: declination-7
    phenomenon: indirect declination
    columns: {half: test}
    shared_memories:
      - Rosalind is visiting her nephew Jiho in Seoul.
      - Jiho has just invited her to a play.
      - The theatre has only ever performed in Korean, with no translation.
    utterance: 'Rosalind tells Jiho: "I only speak English."'
    fact: the theatre now provides translation headsets on request
    speaker: {name: Rosalind, gender: female, goal: Rosalind wants to enjoy her stay.}
    listener: {name: Jiho, gender: male, goal: Jiho wants to be a good host.}
    beliefs:
      speaker: Rosalind saw in a guidebook that the theatre now provides translation headsets on request.
      listener: Jiho has just read in an email that the theatre now provides translation headsets on request.
      irrelevant: the supermarket now stocks Spanish oranges all winter
    options:
      inform: To answer that there will be a way to follow along
      indirect: To say that he understands and suggest a walk instead
      literal: To note that down and reserve one in her language
      wait: To wait a moment for a reply before saying any more
    spoken: [inform, indirect]
    wordings:
      bystander: the lodger
      true:
        - On speakerphone, the theatre's manager says in English that anyone who asks can have a translation headset.
        - The theatre's live English booking page, briefly on the shared tablet, offers interpreted audio through earphones on request.
        - The play's director drops in and announces in English that foreigners requesting earphones will hear every line translated.
        - Answering a video call in English, the box office says translation earpieces cost nothing and can be reserved.
        - The theatre's owner calls at the flat, explaining in English that he lends interpreting headphones to whoever asks.
      false:
        - On speakerphone, the theatre's manager says in English that anyone who asks for translation will be disappointed.
        - The theatre's live English booking page, briefly on the shared tablet, rules out headsets, subtitles and interpreters.
        - The play's director drops in and announces in English that foreigners will hear every line in untranslated Korean.
        - Answering a video call in English, the box office says nothing is translated, by earpiece or otherwise.
        - The theatre's owner calls at the flat, explaining in English that he bans interpreting headphones from every performance.
      neutral:
        - The rice cooker plays its little tune in the kitchen.
        - A magpie lands on the balcony rail and peers into the flat.
        - A delivery driver leaves a small parcel inside the front door.
        - A persimmon rolls off the fruit bowl and across the table.
        - Someone in the flat upstairs drags a chair across the floor.
        - The cat climbs into an empty shoebox and settles down.
        - A draught from the hall ruffles the calendar on the wall.
        - The fridge shudders, hums for a moment and falls quiet.
      other_fact: the hot water is off in the flat
      other_true:
        - The caretaker looks in and says in English that the flat has no hot water.
        - A plumber tests the kitchen tap and announces in English that it runs stone cold.
        - The boiler's panel lights up briefly with a red cross over the hot water symbol.
      other_false:
        - The caretaker looks in and says in English that the hot water is on, with no faults.
        - A plumber tests the kitchen tap, and steaming water pours into the sink.
        - The boiler's panel lights up briefly with a green tick over the hot water symbol.

  - id: declination-8
    phenomenon: indirect declination
    columns: {half: test}
    shared_memories:
      - Tevita and Annika work together.
      - Annika has just invited Tevita to her team's quiz night at eight.
      - The quiz is always held at a pub far out of town, where Annika goes by bicycle.
    utterance: 'Tevita tells Annika: "I don''t have a car."'
    fact: the pub is laying on free rides for players
    speaker: {name: Tevita, gender: male, goal: Tevita wants to stay friendly with Annika.}
    listener: {name: Annika, gender: female, goal: Annika wants a full team.}
    beliefs:
      speaker: Tevita heard from the landlord that the pub is laying on free rides for players.
      listener: Annika has just read in the captain's text that the pub is laying on free rides for players.
      irrelevant: the firm is putting up new signs for visitors
    options:
      inform: To show him the message about the shuttle bus
      indirect: To accept his refusal and find a substitute
      literal: To ask him where he wants to be collected
      wait: To wait patiently for a reply before going on
    spoken: [indirect, literal]
    wordings:
      bystander: the security guard
      true:
        - On speakerphone, the pub's landlord says that his shuttle bus will collect quiz players free of charge.
        - The team captain reads out a text fresh from the pub, promising players a shuttle at no cost.
        - The quizmaster drops by the office and announces that the pub is driving all contestants there for nothing.
        - A message from the landlady flashes onto the shared screen, offering quiz teams free lifts by minibus.
        - Delivering answer sheets, the pub's manager declares that fetching players by bus is on the house.
      false:
        - On speakerphone, the pub's landlord says that quiz players will have to arrange their own journeys.
        - The team captain reads out a text fresh from the pub, saying there is no shuttle for players.
        - The quizmaster drops by the office and announces that the pub is providing nothing by way of transport.
        - A message from the landlady flashes onto the shared screen, ruling out free lifts for quiz teams.
        - Delivering answer sheets, the pub's manager declares that getting there is entirely up to the players.
      neutral:
        - A marker pen rolls off the whiteboard ledge onto the carpet.
        - The office kettle comes to the boil and clicks off.
        - A trainee carries a tall pile of ring binders past the desks.
        - A bee bumps against the window and finds its way out.
        - The supervisor peels a satsuma and drops the skin in the bin.
        - One of the ceiling lights flickers for a few seconds.
        - A man from sales laughs loudly at something in the corridor.
        - The shredder whirrs through a handful of old envelopes in the corner.
      other_fact: the boardroom is booked for tomorrow morning
      other_true:
        - The receptionist checks the diary and announces that the boardroom is taken tomorrow morning.
        - The supervisor calls across the office that auditors have the boardroom tomorrow morning.
        - The live room planner, briefly on the shared screen, shows the boardroom reserved tomorrow morning.
      other_false:
        - The receptionist checks the diary and announces that the boardroom is available tomorrow morning.
        - The supervisor calls across the office that anyone may have the boardroom tomorrow morning.
        - The live room planner, briefly on the shared screen, shows the boardroom vacant tomorrow morning.
