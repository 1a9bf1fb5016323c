# Model-written, model-labelled and not yet normed on people. docs/method.md gives the design.
# Items 5 to 8 are the test half: never tune on them.
format: 2
items:
  - id: request-1
    phenomenon: indirect request
    columns: {half: tuning}
    shared_memories:
      - Tomas is the pianist in a hotel bar, and Ines is a regular guest.
      - Tomas is at the piano between two pieces, and takes requests.
      - The two often chat about music.
    utterance: 'Ines asks Tomas: "Can you play any Chopin?"'
    fact: the manager has banned further music tonight
    speaker: {name: Ines, gender: female, goal: Ines wants a pleasant evening.}
    listener: {name: Tomas, gender: male, goal: Tomas wants to please the guests.}
    beliefs:
      speaker: Ines heard at reception that the manager has banned further music tonight.
      listener: Tomas has just read in a text that the manager has banned further music tonight.
      irrelevant: the lobby was given new curtains recently
    options:
      inform: To explain that he is not allowed to continue
      indirect: To launch into one of the nocturnes for Ines
      literal: To say that he studied the waltzes at college
      wait: To wait a moment for a reply before going on
    spoken: [inform, literal]
    wordings:
      bystander: the barman
      true:
        - The manager comes to the bar and rules that there is to be no more music tonight.
        - Over the bar's speakerphone, the manager orders that the piano stay silent for the rest of tonight.
        - A porter reads out the manager's latest instruction, which forbids all playing until tomorrow.
        - The manager's decision flashes up on the bar's screen, banning further music tonight.
        - Leaning in at the door, the manager declares that not another note may be played this evening.
      false:
        - The manager comes to the bar and rules that there is no objection to more music tonight.
        - Over the bar's speakerphone, the manager says that the piano may be played until closing time.
        - A porter reads out the manager's latest instruction, which permits playing for the whole evening.
        - The manager's decision flashes up on the bar's screen, approving live music tonight.
        - Leaning in at the door, the manager declares that the playing need not stop this evening.
      neutral:
        - A waiter drops a tray of spoons by the door.
        - A woman in a green coat shakes out her umbrella.
        - One of the candles on the corner table flickers and goes out.
        - A businessman hunts under his chair for a dropped pen.
        - The receptionist carries a vase of lilies through the bar.
        - A taxi's headlights sweep slowly across the front windows.
        - A waitress sets out small bowls of olives along the counter.
        - An elderly couple unfold a street map on their table.
      other_fact: the hotel lift is out of order
      other_true:
        - An engineer looks into the bar and announces that the lift is not working.
        - The concierge calls out that the lift is stuck and guests must use the stairs.
        - A message on the bar's screen briefly reports a fault that has stopped the lift.
      other_false:
        - An engineer looks into the bar and announces that the lift is running properly.
        - The concierge calls out that the lift is working and guests need not use the stairs.
        - A message on the bar's screen briefly reports that the lift is serving every floor.

  - id: request-2
    phenomenon: indirect request
    columns: {half: tuning}
    shared_memories:
      - Wanjiru runs a bakery, and Matteo is her apprentice.
      - The day's baking came out ten minutes ago.
      - Matteo is in charge of switching things off.
    utterance: 'Wanjiru tells Matteo: "The oven is still on."'
    fact: a school has ordered sixty extra rolls for noon
    speaker: {name: Wanjiru, gender: female, goal: Wanjiru wants the bakery to run well.}
    listener: {name: Matteo, gender: male, goal: Matteo wants to do his job well.}
    beliefs:
      speaker: Wanjiru saw in her email that a school has ordered sixty extra rolls for noon.
      listener: Matteo has just learned from a phone call that a school has ordered sixty extra rolls for noon.
      irrelevant: a florist has opened near the old town library
    options:
      inform: To point out that there is one more batch to be made
      indirect: To reply that he is sorry and turn it off at once
      literal: To reply that it is handy to have it hot already
      wait: To wait a moment for a reply before saying any more
    spoken: [inform, literal]
    wordings:
      bystander: the shop assistant
      true:
        - The school cook rings on the bakery's speakerphone and orders sixty extra rolls for noon.
        - A caretaker calls in to say that his school needs five dozen more rolls by midday.
        - The order screen flashes up the school's latest request, for sixty additional rolls at twelve.
        - At the counter, the head teacher says her school cannot manage without sixty more rolls by midday.
        - The bursar announces from the doorway that the school is buying five dozen extra rolls for noon.
      false:
        - The school cook rings on the bakery's speakerphone and says no extra rolls are wanted today.
        - A caretaker calls in to say that his school has all the rolls it needs today.
        - The order screen flashes up the school's latest request, for its next rolls to come on Monday.
        - At the counter, the head teacher says her school can manage without any more rolls this week.
        - The bursar announces from the doorway that the school is buying rice instead of rolls for today.
      neutral:
        - A pigeon lands on the sill and peers in at the window.
        - A customer drops a coin, which spins away under the counter.
        - An apron slips off its hook and falls to the floor.
        - A cyclist rings her bell as she passes the bakery door.
        - A draught lifts the corner of the calendar on the wall.
        - The postman leaves a seed catalogue on the end of the counter.
        - A small dog tied up outside barks at a passing pram.
        - A toddler in the doorway waves a toy rabbit at the street.
      other_fact: parking is free in the square this weekend
      other_true:
        - A traffic warden looks in to say that weekend parking in the square will cost nothing.
        - The council rings on speakerphone to say that the square's parking charges are waived this weekend.
        - A councillor announces at the counter that drivers may use the square without paying this weekend.
      other_false:
        - A traffic warden looks in to say that weekend parking in the square will cost three pounds.
        - The council rings on speakerphone to say that the square's parking charges apply this weekend.
        - A councillor announces at the counter that drivers may not use the square without paying this weekend.

  - id: request-3
    phenomenon: indirect request
    columns: {half: tuning}
    shared_memories:
      - Sunita and her tall husband Anders are still arranging their new kitchen.
      - The flour tin is on the top shelf, above Anders.
      - Sunita has a pancake recipe open.
    utterance: 'Sunita asks Anders: "Can you reach the top shelf?"'
    fact: the flour tin is completely empty
    speaker: {name: Sunita, gender: female, goal: Sunita wants a well-run kitchen.}
    listener: {name: Anders, gender: male, goal: Anders wants to be helpful.}
    beliefs:
      speaker: Sunita noticed earlier that the flour tin is completely empty.
      listener: Anders discovered a minute ago that the flour tin is completely empty.
      irrelevant: the hall carpet came from Belgium
    options:
      inform: To point out that there is nothing left up there
      indirect: To stretch up, get it down and hand it to Sunita
      literal: To answer that the height is no trouble for him
      wait: To wait patiently for a reply to what was just said
    spoken: [inform, literal]
    wordings:
      bystander: the plumber
      true:
        - The lodger brings in the flour tin, shows that it is completely empty, and shelves it.
        - A neighbour who borrowed the flour tin displays its bare inside before putting it up top.
        - After some baking, the au pair shows that no flour remains and puts the tin away.
        - The cleaner washes out the flour tin and sets it on the top shelf with nothing inside.
        - Fresh from making pastry, a visiting aunt shows the flour tin scraped clean, then shelves it.
      false:
        - The lodger brings in the flour tin, shows that it is completely full, and shelves it.
        - A neighbour who borrowed the flour tin displays a good heap inside before putting it up top.
        - After some shopping, the au pair shows the tin has no room for more flour, and shelves it.
        - The cleaner tops up the flour tin until nothing more fits, and sets it on the top shelf.
        - Fresh from the market, a visiting aunt shows the flour tin filled to the brim, then shelves it.
      neutral:
        - A magnet slides off the fridge and clatters on the tiles.
        - The cat strolls through the kitchen and settles under the table.
        - A blackbird lands on the windowsill and flies off.
        - A tea towel slips from its rail on to the floor.
        - Sunlight breaks through the clouds and falls across the worktop.
        - A van sounds its horn twice in the street outside.
        - A leaf drops from the geranium beside the kitchen window.
        - The clock above the kitchen door chimes the half hour.
      other_fact: the rubbish will be collected tomorrow
      other_true:
        - The council rings on the kitchen speakerphone to say that the bins will be collected tomorrow.
        - A dustman calls through the kitchen window that his crew is doing this street tomorrow.
        - The kitchen tablet flashes up a council alert giving tomorrow as the next rubbish collection.
      other_false:
        - The council rings on the kitchen speakerphone to say that no bins will be collected tomorrow.
        - A dustman calls through the kitchen window that his crew is skipping this street tomorrow.
        - The kitchen tablet flashes up a council alert putting the next rubbish collection a week away.

  - id: request-4
    phenomenon: indirect request
    columns: {half: tuning}
    shared_memories:
      - Kwame and Liesel have a baby son, who should be napping until four.
      - It is three o'clock.
      - It is Liesel's turn to settle him whenever he stirs.
    utterance: 'Kwame tells Liesel: "The baby is awake."'
    fact: the nurse is coming early to test the baby's hearing
    speaker: {name: Kwame, gender: male, goal: Kwame wants the afternoon to go smoothly.}
    listener: {name: Liesel, gender: female, goal: Liesel wants to do her share.}
    beliefs:
      speaker: Kwame heard from the clinic that the nurse is coming early to test the baby's hearing.
      listener: Liesel has just read on her phone that the nurse is coming early to test the baby's hearing.
      irrelevant: the grocer is selling another brand of tea this winter
    options:
      inform: To say that they need him awake for a visitor soon
      indirect: To go upstairs and sing their son back to sleep
      literal: To tell Kwame that the timing could hardly be better
      wait: To wait a moment for an answer before doing anything
    spoken: [inform, literal]
    wordings:
      bystander: the cleaner
      true:
        - The nurse says on speakerphone that she is coming early, around three, to test the baby's hearing.
        - A clinic alert on the kitchen tablet brings the nurse's hearing check forward to ten past three.
        - The clinic's receptionist rings on speakerphone to say the nurse will check the baby's ears early, around three.
        - At the door, the midwife says the nurse's hearing check cannot wait and will be shortly after three.
        - The answering machine plays the nurse promising to come for the hearing test at three, not five.
      false:
        - The nurse says on speakerphone that she is coming next week, on Friday, to test the baby's hearing.
        - A clinic alert on the kitchen tablet sets the nurse's hearing check for ten past five.
        - The clinic's receptionist rings on speakerphone to say the nurse will check the baby's ears tomorrow, around eleven.
        - At the door, the midwife says the nurse's hearing check cannot be today and will be on Friday.
        - The answering machine plays the nurse promising to come for the hearing test at five, not before.
      neutral:
        - A pizza leaflet drops through the letterbox on to the mat.
        - The cat stretches on the sofa and turns to face the wall.
        - A sock slides off the radiator and lands on the carpet.
        - A squirrel runs along the fence outside the kitchen window.
        - An orange rolls out of the fruit bowl and across the table.
        - A few petals fall from the tulips on the sideboard.
        - A cloud passes over, and the sitting room dims for a moment.
        - A ladybird crawls slowly up the edge of the curtain.
      other_fact: the car is ready at the garage
      other_true:
        - The mechanic says on speakerphone that the car is finished and can be fetched.
        - A garage alert on the kitchen tablet briefly lists the car as ready for collection.
        - At the door, the garage's owner says that the car needs no further work.
      other_false:
        - The mechanic says on speakerphone that the car is in pieces and cannot be fetched.
        - A garage alert on the kitchen tablet briefly lists the car as waiting for parts.
        - At the door, the garage's owner says that the car needs two days' further work.

  - id: request-5
    phenomenon: indirect request
    columns: {half: test}
    shared_memories:
      - Farid and Oksana share a flat, and Oksana makes the morning coffee.
      - She is at the machine, about to make his.
      - She has been thinking of working in a café.
    utterance: 'Farid asks Oksana: "Can you make a cappuccino?"'
    fact: the only milk in the flat has gone sour
    speaker: {name: Farid, gender: male, goal: Farid wants a good start to the day.}
    listener: {name: Oksana, gender: female, goal: Oksana wants to be a good flatmate.}
    beliefs:
      speaker: Farid noticed at dawn that the only milk in the flat has gone sour.
      listener: Oksana found out a moment ago that the only milk in the flat has gone sour.
      irrelevant: the lamp by the sofa was made in Denmark
    options:
      inform: To warn Farid that it will have to be black today
      indirect: To say that one is coming up and start frothing
      literal: To say that she learned the skill one summer in Rome
      wait: To wait quietly for a reply to what was just said
    spoken: [inform, literal]
    wordings:
      bystander: the decorator
      true:
        - The landlady, a cheesemaker, tastes the only milk in the flat and declares it sour.
        - A guest swaps all the flat's milk for one carton, which proves curdled when she pours some.
        - The dairy's tester rings on speakerphone with final results, showing the flat's one bottle has turned.
        - After restocking the fridge, the cleaner samples its single bottle of milk and says it is not drinkable.
        - A visiting chef checks every drop of milk in the flat and pronounces it off.
      false:
        - The landlady, a cheesemaker, tastes the only milk in the flat and declares it fresh.
        - A guest swaps all the flat's milk for one carton, which proves sweet when she pours some.
        - The dairy's tester rings on speakerphone with final results, showing the flat's one bottle has not turned.
        - After restocking the fridge, the cleaner samples its single bottle of milk and says it is delicious.
        - A visiting chef checks every drop of milk in the flat and pronounces it excellent.
      neutral:
        - A slice of toast pops up and lands on the worktop.
        - A gull settles on the balcony rail and folds its wings.
        - Somebody upstairs drags a chair noisily across the floor.
        - A postcard slips from the fridge door and drifts under the table.
        - The window blind rattles for a moment in the breeze.
        - A scooter buzzes along the street below the kitchen window.
        - A scarf slides off the arm of the sofa on to the rug.
        - The bells of a nearby church ring out across the rooftops.
      other_fact: the stairwell is being painted on Friday
      other_true:
        - The caretaker looks in to say that the stairwell will be painted on Friday.
        - Over the kitchen speakerphone, the building's agent books the painting of the stairs for Friday.
        - The intercom crackles with the building's owner saying the stairwell painting is on Friday, not next month.
      other_false:
        - The caretaker looks in to say that the stairwell will not be painted on Friday.
        - Over the kitchen speakerphone, the building's agent books the painting of the stairs for next spring.
        - The intercom crackles with the building's owner saying the stairwell painting is next month, rather than Friday.

  - id: request-6
    phenomenon: indirect request
    columns: {half: test}
    shared_memories:
      - Eilidh owns a farm, and Joaquin is her farmhand.
      - The yard gate is normally kept shut, which is Joaquin's job.
      - Joaquin is working a few steps from it.
    utterance: 'Eilidh tells Joaquin: "The gate is open."'
    fact: the hay lorry is arriving early this morning
    speaker: {name: Eilidh, gender: female, goal: Eilidh wants the farm to run well.}
    listener: {name: Joaquin, gender: male, goal: Joaquin wants to do his job well.}
    beliefs:
      speaker: Eilidh heard from the supplier that the hay lorry is arriving early this morning.
      listener: Joaquin has just read in a text from the road that the hay lorry is arriving early this morning.
      irrelevant: the village pub has bought another pool table
    options:
      inform: To tell Eilidh that a delivery is due any minute now
      indirect: To answer that he is sorry and go and close it now
      literal: To tell Eilidh that this will save the driver some time
      wait: To wait a moment for a reaction before saying any more
    spoken: [inform, literal]
    wordings:
      bystander: the farrier
      true:
        - The supplier says over the yard's speakerphone that the hay lorry is arriving early this morning.
        - On speakerphone, the hay driver reports that he is ahead of time and minutes from the farm.
        - The haulier's foreman stops by to say the hay will be here shortly, not this afternoon.
        - A tracking alert on the barn's screen shows the hay lorry running early and almost here.
        - Leaning over the wall, the hay merchant says his lorry is coming first thing today, with no delay.
      false:
        - The supplier says over the yard's speakerphone that the hay lorry is arriving late this afternoon.
        - On speakerphone, the hay driver reports that he is across the county and a day from the farm.
        - The haulier's foreman stops by to say the hay will be here tomorrow, not this morning.
        - A tracking alert on the barn's screen shows the hay lorry staying at its depot until evening.
        - Leaning over the wall, the hay merchant says his lorry is coming on Friday, and no sooner.
      neutral:
        - A swallow darts out from under the eaves of the barn.
        - The farm cat jumps on to a barrel and washes its paws.
        - A rake topples over and clatters on the cobbles.
        - Two crows squabble over a crust on the stable roof.
        - A small aeroplane drones high above the far fields.
        - An apple drops from the old tree beside the farmhouse.
        - The weathervane creaks round to point towards the west.
        - A frog hops out from behind the water butt.
      other_fact: the farmhouse boiler is broken
      other_true:
        - The plumber crosses the yard and announces that the farmhouse boiler has failed.
        - From the farmhouse window, the housekeeper calls out that the boiler is giving no heat.
        - A heating engineer reports on the yard's speakerphone that his latest test shows the boiler is faulty.
      other_false:
        - The plumber crosses the yard and announces that the farmhouse boiler is working.
        - From the farmhouse window, the housekeeper calls out that the boiler is giving no trouble.
        - A heating engineer reports on the yard's speakerphone that his latest test shows the boiler is sound.

  - id: request-7
    phenomenon: indirect request
    columns: {half: test}
    shared_memories:
      - Thandiwe and her cousin Bao have reached a chilly mountain hut.
      - Logs and matches lie by the stove, next to Bao.
      - Thandiwe is curious about his outdoor skills.
    utterance: 'Thandiwe asks Bao: "Can you light a wood stove?"'
    fact: the hut's chimney is blocked by a nest
    speaker: {name: Thandiwe, gender: female, goal: Thandiwe wants to enjoy the trip.}
    listener: {name: Bao, gender: male, goal: Bao wants to look after his cousin.}
    beliefs:
      speaker: Thandiwe heard from the warden that the hut's chimney is blocked by a nest.
      listener: Bao has just seen in the logbook that the hut's chimney is blocked by a nest.
      irrelevant: the valley's church is named after a bishop
    options:
      inform: To point out that the room would fill with smoke
      indirect: To crouch down and get a blaze going for them
      literal: To reply that he learned the knack as a scout
      wait: To wait a moment for a reply before going on
    spoken: [inform, literal]
    wordings:
      bystander: the birdwatcher
      true:
        - The warden climbs down from the roof and announces that a nest is blocking the chimney.
        - A ranger feeds a camera up the flue, and its screen shows a nest plugging it.
        - Over the hut's speakerphone, the sweep gives his final verdict that nesting jackdaws have choked the flue.
        - Shining a torch up the chimney, a guide declares that no air can pass the nest inside.
        - The hut's inspector reads out her latest finding, that a bird's nest leaves the flue unusable.
      false:
        - The warden climbs down from the roof and announces that nothing is blocking the chimney.
        - A ranger feeds a camera up the flue, and its screen shows daylight all the way.
        - Over the hut's speakerphone, the sweep gives his final verdict that smoke rises easily up the flue.
        - Shining a torch up the chimney, a guide declares that air can pass freely right through it.
        - The hut's inspector reads out her latest finding, that the flue is free of nests and safe.
      neutral:
        - A walking pole slides down the wall and clatters on the floor.
        - A marmot whistles somewhere on the slope behind the hut.
        - A tin mug rolls off the bench and under the table.
        - A moth flutters along the shelf of old paperbacks.
        - Goat bells tinkle faintly from the far side of the valley.
        - A corner of the wall map comes loose and curls over.
        - A passing hiker stops at the window to photograph the peaks.
        - A spider lowers itself from the frame of the top bunk.
      other_fact: the cable car is running tomorrow
      other_true:
        - The cable car's operator says on the hut's speakerphone that it will run all day tomorrow.
        - A mechanic looks in to say that nothing will stop the cable car running tomorrow.
        - The hut's information screen briefly shows a full cable car service for tomorrow.
      other_false:
        - The cable car's operator says on the hut's speakerphone that it will stand idle all day tomorrow.
        - A mechanic looks in to say that nothing will get the cable car running tomorrow.
        - The hut's information screen briefly shows the cable car service as suspended for tomorrow.

  - id: request-8
    phenomenon: indirect request
    columns: {half: test}
    shared_memories:
      - Ruairi and his daughter Noor are preparing a family lunch in the dining room.
      - Noor is playing music there, louder than Ruairi usually allows.
      - Ruairi comes in from outside.
    utterance: 'Ruairi tells Noor: "I can hear your music from the garden."'
    fact: Grandma wants lunch in the garden with music playing
    speaker: {name: Ruairi, gender: male, goal: Ruairi wants the lunch to go well.}
    listener: {name: Noor, gender: female, goal: Noor wants to get along with her father.}
    beliefs:
      speaker: Ruairi heard on the phone that Grandma wants lunch in the garden with music playing.
      listener: Noor has just read in a text that Grandma wants lunch in the garden with music playing.
      irrelevant: the neighbours painted a garage door green last May
    options:
      inform: To answer that it is meant for a meal outdoors
      indirect: To say that she is sorry and turn it right down
      literal: To reply that the volume must be about right, then
      wait: To wait a moment for a reply before saying any more
    spoken: [inform, literal]
    wordings:
      bystander: the window cleaner
      true:
        - Grandma says on the dining room speakerphone that she wants lunch in the garden with music playing.
        - On a video call, Grandma decides that the family will eat on the lawn with songs on.
        - Grandpa looks in with Grandma's latest wish, which is a meal outdoors with tunes to listen to.
        - A message from Grandma flashes on the sideboard tablet, asking to eat outside, and not without music.
        - The answering machine plays Grandma saying she would like no indoor lunch, but a garden one with music.
      false:
        - Grandma says on the dining room speakerphone that she wants lunch in the house with no music playing.
        - On a video call, Grandma decides that the family will eat at the dining table in peace.
        - Grandpa looks in with Grandma's latest wish, which is a meal indoors with conversation to listen to.
        - A message from Grandma flashes on the sideboard tablet, asking to eat inside, and without music.
        - The answering machine plays Grandma saying she would like a quiet indoor lunch, not a garden one.
      neutral:
        - A napkin slides off the sideboard and on to the carpet.
        - The dog wanders into the dining room and sniffs a chair.
        - A lemon rolls out of the bowl and stops by the salt.
        - A birthday card topples over on the dining room mantelpiece.
        - The goldfish rises to the top of its tank and blows a bubble.
        - A petal falls from the roses in the tall vase.
        - The paperboy cycles past the front window with his bag.
        - A photograph on the wall slips slightly crooked on its hook.
      other_fact: the parcel of books is coming on Monday
      other_true:
        - The courier says on the dining room speakerphone that the books will arrive on Monday.
        - A tracking alert on the sideboard tablet gives Monday for the parcel of books.
        - The bookseller calls at the window to say the parcel will come on Monday, not later.
      other_false:
        - The courier says on the dining room speakerphone that the books will arrive next month.
        - A tracking alert on the sideboard tablet gives Thursday for the parcel of books.
        - The bookseller calls at the window to say the parcel will come on Friday, not Monday.
