/** A refusal, with the API's stable `code`; `offline` if the server couldn't be reached. */
export class ApiError extends Error {
  /** @param {{code: string, status?: number, detail?: string, message?: string, field?: string, reason?: string}} problem */
  constructor({ code, status = 0, detail, message, field, reason }) {
    super(detail ?? message ?? code);
    this.code = code;
    this.status = status;
    this.field = field;
    this.reason = reason;
  }
}
