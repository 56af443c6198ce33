// Profiles and refusals, as the other classes pass them to and from the module.
import * as native from "./native.js";
import { PitonError } from "./error.js";
import type { Module } from "./module.js";
import type { Figures, Refusal } from "./types.js";

/** Calls `use` with the profile of `world`, or else the defaults, with these settings changed. */
export function withProfile<Result>(
    module: Module,
    world: number,
    figures: Figures,
    use: (profile: number) => Result,
): Result {
    const profile = module.call("piton_profile_create", world);
    try {
        return module.scoped(() => {
            const error = module.message();
            const isRefused = ([key, value]: [string, number]): boolean =>
                !module.call("piton_profile_set_figure", profile, module.putText(key), value, error);
            // One setting may fit only once another has changed, so those that are refused are tried again.
            let pending = Object.entries(figures);
            while (pending.length > 0) {
                const refused = pending.filter(isRefused);
                if (refused.length === pending.length) throw new PitonError(module.readText(error));
                pending = refused;
            }
            return use(profile);
        });
    } finally {
        module.call("piton_profile_destroy", profile);
    }
}

/** Nothing for the empty one of an event that has no reason. */
export function described(module: Module, raw: native.Refusal): Refusal | undefined {
    if (raw.rule === "") return undefined;
    return module.scoped(() => {
        const refusal = module.put(native.refusal, raw);
        module.setText(refusal, raw.rule); // The rule is its first field.
        const message = module.message();
        module.call("piton_describe_refusal", refusal, message);
        return { rule: raw.rule, value: raw.value, limit: raw.limit, at: raw.at, message: module.readText(message) };
    });
}
