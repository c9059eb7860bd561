export const send = { name: "mail_send" };
export const read = { name: "mail_read" };
