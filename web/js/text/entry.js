// The texts of signing in, signing up and recovering an account, which are fetched with those screens.

import { addTexts } from "../i18n.js";

export const es = {
  "account.sign_in.lead": "Tu puesto en la mesa sigue guardado.",
  "account.sign_in.link": "¿Ya tienes cuenta? Entra",
  "account.sign_up.lead":
    "Guarda tus partidas y suma en la tabla. No pedimos correo: te damos un código por si olvidas tu contraseña.",
  "account.sign_up.guest":
    "Conservas tus partidas en juego, pero las que empezaste como invitado no suman en la tabla.",
  "account.sign_up.link": "¿No tienes cuenta? Crea una",
  "account.recover": "Recuperar mi cuenta",
  "account.recover.lead":
    "Usa el código de recuperación que guardaste. Si lo perdiste, pide otro a quien administra este sitio.",
  "account.recover.link": "¿Olvidaste tu contraseña?",
  "account.switch":
    "Tienes {n|partida|partidas} en juego como {name}. Si cambias de cuenta, el tiempo sigue corriendo, y dejarlo acabar es abandonar.",
  "account.switch.guest":
    "Tienes {n|partida|partidas} en juego como invitado. Si entras con una cuenta que ya existe, pierdes tu puesto para siempre. Si creas una, lo conservas.",
  "account.switch.confirm": "Continuar de todos modos",
  "account.username": "Nombre",
  "account.username.hint": "Así te verán en la tabla.",
  "account.welcome": "¡Qué gusto, {name}!",
  "error.empty.username": "Escribe tu nombre.",
  "error.empty.code": "Escribe el código.",
  "error.wrong_credentials": "El nombre o la contraseña no coinciden.",
  "error.wrong_code": "El nombre o el código no coinciden. Cada código sirve una sola vez.",
  "error.banned": "Esta cuenta está suspendida. Habla con quien administra este sitio.",
  "error.banned.reason": "Esta cuenta está suspendida. Motivo: {reason}",
  "error.username_taken":
    "Ese nombre no está disponible: ya se usa, se parece mucho a otro o está reservado.",
  "error.invalid_request.username":
    "El nombre lleva de 2 a 32 letras, números, espacios o los signos _ . - ' y ningún insulto.",
  "error.invalid_request.code": "Ese no es un código de recuperación.",
};

/** @type {typeof es} */
export const en = {
  "account.sign_in.lead": "We kept your seat.",
  "account.sign_in.link": "Have an account? Sign in",
  "account.sign_up.lead":
    "Keep your matches and climb the standings. We ask for no email: you get a code in case you forget your password.",
  "account.sign_up.guest":
    "You keep your live matches, but those begun as a guest earn no season points.",
  "account.sign_up.link": "No account? Create one",
  "account.recover": "Recover my account",
  "account.recover.lead":
    "Use the recovery code that you saved. If you have lost it, ask whoever runs this site for another.",
  "account.recover.link": "Forgot your password?",
  "account.switch":
    "You have {n|live match|live matches} as {name}. If you change accounts the clock runs on, and letting it run out is a forfeit.",
  "account.switch.guest":
    "You have {n|live match|live matches} as a guest. Signing in to an existing account loses your seat for good. Signing up keeps it.",
  "account.switch.confirm": "Go on anyway",
  "account.username": "Name",
  "account.username.hint": "As shown in the standings.",
  "account.welcome": "Good to see you, {name}!",
  "error.empty.username": "Enter your name.",
  "error.empty.code": "Enter the code.",
  "error.wrong_credentials": "The name or the password is wrong.",
  "error.wrong_code": "The name or the code is wrong. Each code works only once.",
  "error.banned": "This account is banned. Talk to whoever runs this site.",
  "error.banned.reason": "This account is banned. Reason: {reason}",
  "error.username_taken":
    "That name isn't available: it is in use, looks too like another, or is reserved.",
  "error.invalid_request.username":
    "A name is 2 to 32 letters, digits, spaces or the signs _ . - ' with no insult.",
  "error.invalid_request.code": "That isn't a recovery code.",
};

addTexts({ es, en });
