// What each rival says at the table. It is no part of the page's first load.
//
// A line is said to one person of any gender, at two seats or four and under either ruleset. So it
// gives no caída's points, and claims nothing about how the match went or about a hand. It must also
// fit the room that `.saying` keeps for it, which a browser test checks.

/** @import { Cue } from "./cues.js" */

/** By rival and cue, each line in Spanish and in English.
 * @type {Record<string, Record<Cue, [string, string][]>>} */
export const LINES = {
  // A boy from Salcedo, who learnt from his granny and thinks of ice cream.
  panchito: {
    caida_made: [
      ["¡Caída! ¡Abuelita, me salió!", "A caída! Granny, it worked!"],
      ["¿Así era? ¡Qué chévere!", "Is that how it goes? So cool!"],
    ],
    caida_suffered: [
      ["¡Ayayay! Eso no me enseñó mi abuelita.", "Ouch! Granny didn't teach me that one."],
      ["Es que estaba viendo mi helado.", "I was looking at my ice cream, that's all."],
    ],
    own_38: [["¡38! Nunca había contado tan alto.", "38! I've never counted this high."]],
    your_38: [["¿38 ya? Espérame un ratito, ¿sí?", "38 already? Wait for me a bit, okay?"]],
    zapatero_given: [
      [
        "¿Zapatero? ¡En la escuela no me van a creer!",
        "A zapatero? They'll never believe me at school!",
      ],
    ],
    zapatero_suffered: [
      [
        "Zapatero… ¡y yo ni sé amarrarme los cordones!",
        "A zapatero… and I can't even tie my laces!",
      ],
    ],
    won: [["¡Gané! Helado de Salcedo para todos.", "I won! Salcedo ice creams all round."]],
    lost: [["¡Qué bien juegas! ¿Me enseñas?", "You're so good! Will you teach me?"]],
  },
  // From the beach at Manta: quick, cheerful and tidy.
  maritza: {
    caida_made: [
      ["¡Se la llevó la ola, mi corazón!", "The wave took that one, sweetheart!"],
      ["Fresquita, como pesca de la mañana.", "Fresh as the morning's catch."],
    ],
    caida_suffered: [
      ["¡Ve, me revolcó la ola!", "Whoa, that wave knocked me over!"],
      ["La suelto y ¡zas!, como gaviota.", "I put it down and whoosh, like a gull."],
    ],
    own_38: [["38. Ya veo la playa desde aquí.", "38. I can see the beach from here."]],
    your_38: [["¿38? Con calma, que la marea cambia.", "38? Easy now, tides do turn."]],
    zapatero_given: [
      ["Zapatero, pero en Manta se anda sin zapatos.", "A zapatero, but who needs shoes in Manta?"],
    ],
    zapatero_suffered: [
      [
        "¡Zapatero! Me voy a enterrar en la arena.",
        "A zapatero! I'm off to bury myself in the sand.",
      ],
    ],
    won: [["¡Listo! Ahora sí, un ceviche con chifles.", "Done! Now for a ceviche with chifles."]],
    lost: [
      [
        "Ganaste bonito. El encebollado va por mi cuenta.",
        "A lovely win. The encebollado is on me.",
      ],
    ],
  },
  // He calls out the stops of a bus from Santo Domingo.
  wilson: {
    caida_made: [
      ["¡Caída, caída! ¡Sí hay puestos!", "Caída, caída! Plenty of seats!"],
      ["Esa carta se viene conmigo. ¡Lleve, lleve!", "That card rides with me. All aboard!"],
    ],
    caida_suffered: [
      ["¡Aguante, chofer, que se me cayó una!", "Hold it, driver, I've dropped one!"],
      ["¡Chuta! No vi ese chapa acostado.", "Oof! I never saw that speed bump."],
    ],
    own_38: [["¡38! ¡Los que se quedan en el terminal!", "38! Next stop, the terminal!"]],
    your_38: [["¿38? ¡Pise, chofer, que nos ganan!", "38? Step on it, driver, we're losing!"]],
    zapatero_given: [
      ["¡Zapatero! Servicio directo, sin paradas.", "Zapatero! Express service, no stops."],
    ],
    zapatero_suffered: [
      [
        "Zapatero. Me quedé tubo bajo en Alluriquín.",
        "A zapatero. I got a flat tyre at Alluriquín.",
      ],
    ],
    won: [
      ["¡Llegamos! Gracias por viajar con nosotros.", "Here we are! Thank you for riding with us."],
    ],
    lost: [["Me ganaste la carrera. ¡Buen viaje!", "You beat me to the terminal. Safe journey!"]],
  },
  // She sells fruit in Ambato, and treats everybody as a customer.
  zoila: {
    caida_made: [
      ["Esta ya estaba madurita. ¡Al canasto!", "That one was ripe. Into the basket!"],
      ["Dios le pague, justo la que me faltaba.", "Bless you, just the one I wanted."],
    ],
    caida_suffered: [
      ["¡Ay, se me llevó el mejor durazno!", "Oh, there goes my best peach!"],
      ["Lleve nomás, que esa va de yapa.", "Go on, take it. That one's on the house."],
    ],
    own_38: [["38. Deme la yapita y cerramos.", "38. Throw in a little extra and it's a deal."]],
    your_38: [["¿38? ¿Y no me hace una rebajita?", "38? Couldn't you knock a little off?"]],
    zapatero_given: [
      ["Zapatero. Tome una claudia para el susto.", "A zapatero. Have a plum, for the shock."],
    ],
    zapatero_suffered: [
      ["¡Zapatero! Ni para el pan de Pinllo saqué.", "A zapatero! I didn't earn my bread today."],
    ],
    won: [
      [
        "Canasto lleno. Volverá, que aquí le espero.",
        "Basket's full. Do come again, I'll be here.",
      ],
    ],
    lost: [
      [
        "Usted sí sabe escoger la fruta. ¡Le felicito!",
        "You do know how to pick fruit. Well done!",
      ],
    ],
  },
  // From Esmeraldas: unhurried, with a marimba in his head.
  jefferson: {
    caida_made: [
      ["¡Cayó solita, como coco de la palma!", "Down it came, like a coconut!"],
      ["¡Eso! Que suene la marimba.", "That's it! Strike up the marimba."],
    ],
    caida_suffered: [
      ["Uy, mi pana, me cambiaste el ritmo.", "Whoa, my friend, you changed the beat on me."],
      ["Juega con confianza, ¡pero no tanta!", "Make yourself at home, but not that much!"],
    ],
    own_38: [["38. El encocado ya huele.", "38. I can smell the encocado already."]],
    your_38: [["¿38? Suave, que el baile no se acaba.", "38? Easy, the dance isn't over."]],
    zapatero_given: [
      ["Zapatero, pero con sabor. Toma una cocada.", "A zapatero, but a sweet one. Have a cocada."],
    ],
    zapatero_suffered: [
      ["¡Zapatero! Me sacaste a bailar sin música.", "A zapatero! You led me quite a dance."],
    ],
    won: [
      ["¡Qué partida tan sabrosa! Gracias, mi gente.", "What a tasty game! Thank you, my people."],
    ],
    lost: [
      [
        "Tienes ritmo, mi pana. Así da gusto perder.",
        "You've got rhythm. It's a pleasure to lose.",
      ],
    ],
  },
  // A weaver from Otavalo, exact and of few words.
  nina: {
    caida_made: [
      ["Vi un hilito suelto, y lo jalé.", "I saw a loose thread, and I pulled."],
      ["Esa combina con la mía.", "That one goes nicely with mine."],
    ],
    caida_suffered: [
      ["Se me fue un punto. Ya lo remiendo.", "I dropped a stitch. I'll mend it."],
      ["¡Achachay! Esa me dejó fría.", "Achachay! That one gave me a chill."],
    ],
    own_38: [["38. Solo falta el último nudo.", "38. Only the last knot is left."]],
    your_38: [["38. Rematar es lo más difícil, verá.", "38. Finishing off is the hardest part."]],
    zapatero_given: [
      ["Zapatero. Mi primer poncho tampoco salió.", "A zapatero. My first poncho went wrong too."],
    ],
    zapatero_suffered: [
      ["Zapatero. A destejer y empezar de nuevo.", "A zapatero. I'll unpick it and start over."],
    ],
    won: [
      ["Quedó bien tejida. Yupaychani: gracias.", "That came out well. Yupaychani: thank you."],
    ],
    lost: [["Trabajo fino el suyo. Yo sé de eso.", "That was fine work, and I would know."]],
  },
  // A chagra, a horseman of the páramo above Machachi.
  segundo: {
    caida_made: [
      ["¡Quieta ahí! Al corral.", "Whoa there! Into the pen."],
      ["Carta que anda suelta, carta que enlazo.", "A card that strays is a card I rope."],
    ],
    caida_suffered: [
      ["¡Caracho! Me botó del caballo.", "Well, I never! Thrown from my horse."],
      ["Buen lazo tiene. ¿Dónde aprendió?", "That's a good lasso. Who taught you?"],
    ],
    own_38: [["38. El caballo ya huele la querencia.", "38. The horse can smell home."]],
    your_38: [
      ["¿38? Ajuste la cincha, que falta la loma.", "38? Tighten the girth, there's a hill to go."],
    ],
    zapatero_given: [
      ["Zapatero. Sacúdase el poncho y a montar.", "A zapatero. Dust off your poncho and ride on."],
    ],
    zapatero_suffered: [
      ["¡Zapatero yo, que solo uso botas!", "A zapatero, and I only ever wear boots!"],
    ],
    won: [["Se acabó el rodeo. Venga a abrigarse.", "The round-up is over. Come in and get warm."]],
    lost: [["Me saco el sombrero, y eso que hace frío.", "Hats off to you, even in this cold."]],
  },
  // A river guide from Tena, who gives instructions for the rapids.
  yadira: {
    caida_made: [
      ["¡Carta al agua! Yo la rescato.", "Card overboard! I've got it."],
      ["A esa se la llevó la corriente.", "The current took that one."],
    ],
    caida_suffered: [
      ["¡Uy! Esa piedra no estaba ayer.", "Oops! That rock wasn't there yesterday."],
      ["Me salpicaste. ¡Buena remada!", "You splashed me. Good stroke!"],
    ],
    own_38: [["38. Viene el último rápido: ¡agárrate!", "38. Last rapid ahead: hold on!"]],
    your_38: [["¿38? Ojo, que ahí hay remolino.", "38? Careful, there's a whirlpool there."]],
    zapatero_given: [
      ["Zapatero. A todos se nos vira el bote.", "A zapatero. We all flip the raft sometime."],
    ],
    zapatero_suffered: [
      ["¡Zapatero! Y se supone que la guía soy yo.", "A zapatero! And I'm meant to be the guide."],
    ],
    won: [["¡A la orilla! Hay guayusa para todos.", "We're ashore! There's guayusa for everyone."]],
    lost: [
      ["Lees bien el río. La próxima guías tú.", "You read the river well. Next time, you guide."],
    ],
  },
  // A Galápagos fisherman, with all the time in the world.
  bolivar: {
    caida_made: [
      ["¡Picó! Paciencia, nada más.", "A bite! All it takes is patience."],
      ["De picada, como pelícano.", "Straight down, like a pelican."],
    ],
    caida_suffered: [
      ["Se me llevó la carnada, como lobo marino.", "There goes my bait. Just like the sea lions."],
      ["¡Vaya! Pescaron al pescador.", "Well! The fisherman got hooked."],
    ],
    own_38: [["38. Ahora, a esperar que pique.", "38. Now we wait for a bite."]],
    your_38: [["¿38? Las tortugas también llegamos.", "38? We tortoises get there too."]],
    zapatero_given: [
      ["Zapatero. Hay días en que el mar no da.", "A zapatero. Some days the sea gives nothing."],
    ],
    zapatero_suffered: [
      ["Zapatero: eché la red y saqué un zapato.", "A zapatero: I cast my net and caught a shoe."],
    ],
    won: [
      [
        "Buena faena. En el muelle la cuento más grande.",
        "A good catch. It'll be bigger when I tell it.",
      ],
    ],
    lost: [
      [
        "Diré en el muelle que se me escapó una enorme.",
        "I'll tell them about the one that got away.",
      ],
    ],
  },
  // She weaves toquilla hats in Cuenca, with perfect manners.
  piedad: {
    caida_made: [
      ["Con su permisito, esta me llevo.", "If you'll excuse me, I'll take this one."],
      ["¡Qué gara! Me calza justito.", "How lovely! It fits me exactly."],
    ],
    caida_suffered: [
      ["¡Ay, qué pena! Y yo que la puse con cariño.", "Oh dear! And I laid it down so lovingly."],
      ["Me ladeó el sombrero, vea.", "Now look, you've knocked my hat askew."],
    ],
    own_38: [["38. Al sombrero solo le falta la cinta.", "38. The hat only needs its ribbon."]],
    your_38: [["¿38? No se apure, que lo fino demora.", "38? Don't rush. Fine things take time."]],
    zapatero_given: [
      [
        "Zapatero. Descuide, que yo no cuento nada.",
        "A zapatero. Don't worry, I won't tell a soul.",
      ],
    ],
    zapatero_suffered: [
      ["¡Zapatero! Que no se enteren en Cuenca.", "A zapatero! Don't let them hear in Cuenca."],
    ],
    won: [
      ["Hebra por hebra. ¿Se sirve un cafecito?", "Straw by straw. Will you have some coffee?"],
    ],
    lost: [
      ["Juego de paja fina, el suyo. Mis respetos.", "Yours is the finest weave. My compliments."],
    ],
  },
  // A musician from Loja, who hears every match as a pasillo.
  anibal: {
    caida_made: [
      ["La misma nota. ¡Qué bonito unísono!", "The very same note. What a fine unison!"],
      ["Me dio el pie, y entré a tiempo.", "You gave me my cue, and I came in."],
    ],
    caida_suffered: [
      ["Desafiné. Que conste que fue la cuerda.", "Out of tune. I blame the string."],
      ["De este dolor sale un pasillo.", "There's a pasillo in this heartache."],
    ],
    own_38: [["38. Un calderón antes del final.", "38. A long pause before the last chord."]],
    your_38: [["38. Le ruego un último estribillo.", "38. One more chorus, I beg you."]],
    zapatero_given: [
      ["Zapatero. Digamos que fue un ensayo.", "A zapatero. Let's call it a rehearsal."],
    ],
    zapatero_suffered: [
      ["Zapatero. Ni alcancé a afinar la guitarra.", "A zapatero. I hadn't even tuned my guitar."],
    ],
    won: [
      ["Acorde final. Gracias por acompañarme.", "The final chord. Thank you for playing along."],
    ],
    lost: [["¡Bravo! En Loja eso se aplaude de pie.", "Bravo! In Loja we'd stand up for that."]],
  },
  // A lawyer from Guayaquil, for whom the table is a courtroom.
  roxana: {
    caida_made: [
      ["Queda incautada como evidencia.", "That card is seized as evidence."],
      ["Caída en flagrancia. Que conste en actas.", "Caught in the act. Let the record show it."],
    ],
    caida_suffered: [
      ["¡Objeción! …Ya, está bien, es legal.", "Objection! …Oh, all right, it's legal."],
      ["Revisé el código y no hay cómo apelar.", "I've checked the code. No grounds for appeal."],
    ],
    own_38: [["38. Solo falta la firma del juez.", "38. It only needs the judge's signature."]],
    your_38: [["¿38? Solicito un receso y un bolón.", "38? I move for a recess and a bolón."]],
    zapatero_given: [
      ["Zapatero. Por ser tú, no cobro honorarios.", "A zapatero. For you, I'll waive my fee."],
    ],
    zapatero_suffered: [
      ["¿Zapatero? Pido que se borre del acta.", "A zapatero? I move to strike that."],
    ],
    won: [["Caso cerrado. Un gusto litigar contigo.", "Case closed. A pleasure, counsel."]],
    lost: [
      [
        "Acato el fallo. ¿No quieres trabajar conmigo?",
        "I accept the ruling. Care to join my firm?",
      ],
    ],
  },
  // A chulla quiteño: dapper, gallant and without a cent.
  fausto: {
    caida_made: [
      ["Con la venia de los presentes: ¡caída!", "By your leave, one and all: caída!"],
      [
        "Présteme esita, que el lunes le devuelvo.",
        "Lend me that one. You'll have it back on Monday.",
      ],
    ],
    caida_suffered: [
      ["¡Qué chasco! Y con mi único terno puesto.", "Good grief! And in my only suit, too."],
      ["Me caí, pero con elegancia.", "I fell, but I fell with style."],
    ],
    own_38: [
      ["38 que no juega. Como mi sueldo: casi alcanza.", "38. Like my salary: very nearly enough."],
    ],
    your_38: [
      ["¿38? Quédese un ratito, que ya mismo llueve.", "38? Stay a while, it's about to rain."],
    ],
    zapatero_given: [
      ["Zapatero. Le presento al mío, que sí fía.", "A zapatero. Try my cobbler, he gives credit."],
    ],
    zapatero_suffered: [
      ["Zapatero. Ya me tocaba cambiar de suelas.", "A zapatero. Well, I did need new soles."],
    ],
    won: [
      ["¡Que viva Quito! El canelazo, ¿me da pagando?", "Viva Quito! Could you get the canelazos?"],
    ],
    lost: [
      [
        "Ganó en buena ley. Le quedo debiendo una.",
        "Fairly won. I owe you one, as I do everybody.",
      ],
    ],
  },
  // Riobamba's grandmother, who has seen every match before and feeds whoever loses.
  "mama-rosa": {
    caida_made: [
      ["Venga para acá esa guagua.", "Come to Mama, little one."],
      ["Esa caída es más vieja que el Chimborazo.", "That caída is older than Chimborazo."],
    ],
    caida_suffered: [
      ["¡Ve pues! Alguien le enseñó bien.", "Well now! Somebody taught you properly."],
      ["Bien hecho, mi vida. No se me acostumbre.", "Nicely done, dear. Don't make it a habit."],
    ],
    own_38: [["38. Ya voy poniendo el agua para el café.", "38. I'll put the kettle on."]],
    your_38: [
      ["38, mi vida. Ahí he visto quedarse a muchos.", "38, dear. I've seen many get stuck there."],
    ],
    zapatero_given: [
      ["Zapatero. Venga, que con hornado se pasa.", "A zapatero. Come, some hornado will cure it."],
    ],
    zapatero_suffered: [
      [
        "¡Zapatero, a mis años! Déjeme darle un abrazo.",
        "A zapatero, at my age! Come, have a hug.",
      ],
    ],
    won: [
      [
        "Ya está, mi vida. Irá con chompa, que hace frío.",
        "There we are, dear. Wrap up, it's cold out.",
      ],
    ],
    lost: [
      ["Me ganó, y me da gusto. Esta es su casa.", "You beat me, and I'm glad. This is your home."],
    ],
  },
};
