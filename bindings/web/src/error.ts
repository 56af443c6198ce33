/** A file or an argument that Piton refuses. Its message says what to do. */
export class PitonError extends Error {
    override name = "PitonError";
}
