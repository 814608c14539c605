// helper: jsonEncodeOutput
export function jsonEncodeOutput(value: any): pulumi.Output<string> {
  return pulumi.output(value).apply(jsonEncode);
}

// helper: secretIfSet
/** A resource drops a secret input that is "", 0 or false, unless it is a secret already. */
export function secretIfSet<T>(value: T | undefined) {
  return value == null ? undefined : pulumi.secret<T>(value);
}

// helper: sendInputs
/** The runtime drops inputs called id or urn, so this has the engine put them back. */
export function sendInputs(
  to: string,
  inputs: object,
): pulumi.ResourceTransform {
  // Under the Automation API, secrets stay secret only in the program's own context.
  const serialize = AsyncResource.bind(pulumi.runtime.serializeProperties);
  // A resource's children run its transforms too, so this one goes by the name.
  return async ({ name, props, opts }) =>
    name === to
      ? { props: await serialize(name, { ...props, ...inputs }), opts }
      : undefined;
}
