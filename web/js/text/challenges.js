// The texts of challenges and of pasting an invite, which are fetched with them.

import { addTexts } from "../i18n.js";

export const es = {
  "friends.title": "Con tus amigos",
  "paste.title": "¿Te invitaron?",
  "paste.label": "Enlace o código de la invitación",
  "paste.hint": "Puedes pegar el mensaje entero.",
  "account.open_invite": "Abrir la invitación",
  "challenge.by_name": "Reta a alguien",
  "challenge.name": "Nombre de su cuenta",
  "challenge.about.season": "Uno contra uno, con las reglas de la temporada. No suma en la tabla.",
  "challenge.about.single": "Uno contra uno, con reglas tradicionales. No suma en la tabla.",
  "challenge.guest": "Un invitado",
  "challenge.players": "Quiénes jugaron",
  "challenge.from": "{name} te reta",
  "challenge.to_season": "{name} te reta a un cuarentita.",
  "challenge.to_quito": "{name} te reta a un cuarentita con reglas tradicionales.",
  "challenge.more": "Tienes {n|reto|retos} más.",
  "challenge.after_this": "{name} te reta. Puedes responder al terminar.",
  "challenge.accept": "Aceptar",
  "challenge.decline": "Ahora no",
  "challenge.declined": "Le avisamos que ahora no.",
  "challenge.gone": "Ese reto ya se canceló o se venció.",
  "challenge.waiting": "Esperando a {name}",
  "challenge.sent":
    "Verá tu reto en cualquier pantalla del juego. Si no lo tiene abierto, mándale este enlace: solo sirve con su cuenta.",
  "challenge.cancel": "Retirar el reto",
  "challenge.for_account": "Este reto es para una sola cuenta. Si es para ti, entra con la tuya.",
  "challenges.title": "Retos",
  "challenges.on": "Quien sepa tu nombre puede retarte, y te avisamos en cualquier pantalla.",
  "challenges.off": "Nadie puede retarte. Las invitaciones por enlace siguen sirviendo.",
  "challenges.turn_off": "No recibir retos",
  "challenges.turn_on": "Recibir retos",
  "challenges.failed": "No pudimos ver si recibes retos.",
  "error.empty.invite": "Pega el enlace o el código.",
  "error.no_invite":
    "Ahí no hay una invitación. Copia el enlace entero, o su código de 16 letras y números.",
  "error.other_server":
    "Esa invitación es de otro sitio de Cuarenta. Abre su enlace en el navegador.",
  "error.empty.invitee": "Escribe el nombre de su cuenta.",
  "error.not_found.invitee": "No hay ninguna cuenta con ese nombre.",
  "error.invalid_request.invitee": "Escribe el nombre de otra persona.",
  "error.not_invited": "Este reto es para otra cuenta.",
  "error.challenges_off":
    "Esa persona no recibe retos. Mándale un enlace con «Jugar con un amigo».",
  "error.already_challenged": "Ya le mandaste un reto, y sigue esperando.",
  "error.challenged_by_them": "Esa persona te retó primero: acepta su reto.",
  "error.challenge_declined":
    "Esa persona acaba de decir que ahora no. Espera una hora para retarle.",
  "error.too_many_challenges":
    "Por hoy ya no puedes retarle: no aceptó los últimos retos. Mándale un enlace con «Jugar con un amigo».",
  "error.invitee_busy":
    "Esa persona tiene demasiados retos. Mándale un enlace con «Jugar con un amigo».",
};

/** @type {typeof es} */
export const en = {
  "friends.title": "With your friends",
  "paste.title": "Were you invited?",
  "paste.label": "The invite's link or code",
  "paste.hint": "You can paste the whole message.",
  "account.open_invite": "Open the invite",
  "challenge.by_name": "Challenge somebody",
  "challenge.name": "Their account's name",
  "challenge.about.season": "One on one, by the season's rules. It earns no points.",
  "challenge.about.single": "One on one, by the traditional rules. It earns no points.",
  "challenge.guest": "A guest",
  "challenge.players": "Who played",
  "challenge.from": "{name} challenges you",
  "challenge.to_season": "{name} challenges you to a match.",
  "challenge.to_quito": "{name} challenges you to a match by the traditional rules.",
  "challenge.more": "You have {n|more challenge|more challenges}.",
  "challenge.after_this": "{name} challenges you. You can answer afterwards.",
  "challenge.accept": "Accept",
  "challenge.decline": "Not now",
  "challenge.declined": "They have been told: not now.",
  "challenge.gone": "That challenge was cancelled or has expired.",
  "challenge.waiting": "Waiting for {name}",
  "challenge.sent":
    "They will see your challenge on any screen of the game. If they don't have it open, send them this link: it works only with their account.",
  "challenge.cancel": "Take the challenge back",
  "challenge.for_account": "This challenge is for one account. If it is for you, sign in.",
  "challenges.title": "Challenges",
  "challenges.on": "Whoever knows your name can challenge you, and you are told on any screen.",
  "challenges.off": "Nobody can challenge you. Invites by link still work.",
  "challenges.turn_off": "Turn challenges off",
  "challenges.turn_on": "Turn challenges on",
  "challenges.failed": "We couldn't see whether you take challenges.",
  "error.empty.invite": "Paste the link or the code.",
  "error.no_invite":
    "There is no invite in that. Copy the whole link, or its code of 16 letters and digits.",
  "error.other_server": "That invite is from another Cuarenta site. Open its link in your browser.",
  "error.empty.invitee": "Enter their account's name.",
  "error.not_found.invitee": "No account has that name.",
  "error.invalid_request.invitee": "Enter somebody else's name.",
  "error.not_invited": "This challenge is for another account.",
  "error.challenges_off": "They take no challenges. Send them a link, from “Play a friend”.",
  "error.already_challenged": "You have challenged them already, and it is still waiting.",
  "error.challenged_by_them": "They challenged you first: accept theirs.",
  "error.challenge_declined": "They have just said not now. Wait an hour to challenge them.",
  "error.too_many_challenges":
    "You can't challenge them again today: they didn't take the last few. Send them a link, from “Play a friend”.",
  "error.invitee_busy": "They have too many challenges. Send them a link, from “Play a friend”.",
};

addTexts({ es, en });
