// The texts of the page on what is kept, which are fetched with it.

import { addTexts } from "../i18n.js";

export const es = {
  "privacy.lead":
    "No pedimos tu correo ni tu teléfono. No hay publicidad, cookies ni rastreadores.",
  "privacy.account": "Tu cuenta",
  "privacy.account.text":
    "Hasta que la elimines guardamos tu nombre, la fecha en que la creaste, una huella de tu contraseña y otra de tu código de recuperación, y el motivo de una suspensión si la hay. También tu primera respuesta a cada reto del día, para tu racha. Tu navegador guarda tus ajustes y tu sesión, que dura {days|día|días}.",
  "privacy.matches": "Tus partidas",
  "privacy.matches.text":
    "Las partidas en que juega alguien con cuenta y los torneos se guardan para siempre, con un código al azar en lugar de tu nombre. Tus resultados y tu puntaje son públicos, y quien tenga el enlace de una partida puede verla. Mientras juegas con desconocidos o en un torneo público, tu mesa sale con tu nombre en «Jugar con alguien», y cualquiera puede mirarla. Tu perfil muestra tus últimas partidas con puntaje y de torneos públicos. De las demás solo dice cómo te fue y contra cuál rival de la computadora: nunca el enlace ni con qué personas jugaste.",
  "privacy.challenges": "Tus retos",
  "privacy.challenges.text":
    "Guardamos si recibes retos. Para que nadie te llene de ellos, anotamos quién retó a quién mientras el reto espera y hasta un día después. A quién va un reto solo lo ven ustedes dos.",
  "privacy.guests": "Si juegas como invitado",
  "privacy.guests.text":
    "Guardamos un código al azar por {guestDays|día|días}. Una partida en que nadie tiene cuenta se borra poco después de terminar.",
  "privacy.logs": "Registros y respaldos",
  "privacy.logs.text":
    "Los registros del servidor llevan códigos y nunca nombres. Tu dirección IP sirve para frenar abusos, y se anota tras muchos intentos fallidos de entrar. Quien administra el sitio decide cuánto duran los registros y los respaldos, y un respaldo anterior conserva una cuenta eliminada hasta que se borre.",
  "privacy.rights": "Descargar o eliminar",
  "privacy.rights.text":
    "En la página de tu cuenta puedes descargar todos tus datos o eliminarla. Al eliminarla se borra tu nombre y sales de las tablas; tus partidas quedan como de una «Cuenta eliminada». Las cifras de tu puntaje se conservan bajo tu código al azar, sin tu nombre, porque de ellas depende el de tus rivales. Si no puedes entrar, o quieres borrar el nombre de un torneo tuyo, pídelo a quien administra el sitio.",
  "privacy.contact": "Quién administra este sitio",
  "privacy.contact.none": "No ha publicado un contacto. Pregunta a quien te pasó el enlace.",
};

/** @type {typeof es} */
export const en = {
  "privacy.lead": "We ask for no email or phone number. There are no adverts, cookies or trackers.",
  "privacy.account": "Your account",
  "privacy.account.text":
    "Until you delete it we keep your name, the day you made it, a hash of your password and of your recovery code, and the reason for a ban if there is one. We also keep your first answer to each daily puzzle, for your streak. Your browser keeps your settings and your session, which lasts {days|day|days}.",
  "privacy.matches": "Your matches",
  "privacy.matches.text":
    "Tournaments, and matches in which anybody has an account, are kept for good, with a random id in place of your name. Your results and your rating are public, and whoever has a match's link can see it. While you play strangers or in a listed tournament, your table is shown with your name under “Play with someone”, and anybody can watch it. Your profile lists your latest rated matches and those of listed tournaments. Of any other it gives only your result, and which computer rival it was against: never its link, nor the people you played.",
  "privacy.challenges": "Your challenges",
  "privacy.challenges.text":
    "We keep whether you take challenges. So that nobody can flood you, we note who challenged whom while it waits and for up to a day more. Only the two of you see whom a challenge is for.",
  "privacy.guests": "If you play as a guest",
  "privacy.guests.text":
    "We keep a random id for {guestDays|day|days}. A match in which nobody has an account is deleted soon after it ends.",
  "privacy.logs": "Logs and backups",
  "privacy.logs.text":
    "The server's logs hold ids and never names. Your IP address is used to limit abuse, and is logged after many failed attempts to sign in. Whoever runs the site decides how long logs and backups last, and an earlier backup holds a deleted account until it is removed.",
  "privacy.rights": "Download or delete",
  "privacy.rights.text":
    "On your account's page you can download all your data, or delete the account. That erases your name and takes you out of the tables; your matches remain as those of a “Deleted account”. Your rating's numbers stay under your random id, without your name, because your opponents' ratings depend on them. If you can't sign in, or want a tournament's name erased, ask whoever runs the site.",
  "privacy.contact": "Who runs this site",
  "privacy.contact.none": "They have published no contact. Ask whoever gave you the link.",
};

addTexts({ es, en });
