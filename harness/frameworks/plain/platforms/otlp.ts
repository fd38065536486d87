// OTLP's JSON encoding: https://opentelemetry.io/docs/specs/otlp/#json-protobuf-encoding
import { isObject } from '../../../json/values.js';
import type { Json, JsonObject } from '../../../model/json.js';
import { objectsIn } from '../../shared/messages.js';

function valueOf(wrapped: Json | undefined): Json {
  if (!isObject(wrapped)) return wrapped ?? null;
  const { arrayValue, kvlistValue, intValue } = wrapped;
  if (isObject(arrayValue)) return objectsIn(arrayValue.values).map(valueOf);
  if (isObject(kvlistValue)) return attributesOf(kvlistValue.values);
  return intValue === undefined ? (Object.values(wrapped)[0] ?? null) : Number(intValue);
}

/** Attributes as a plain object, which is how the SDKs' own exporters already write them. */
export function attributesOf(saved: Json | undefined): JsonObject {
  if (isObject(saved)) return saved;
  return Object.fromEntries(objectsIn(saved).map(({ key, value }) => [key, valueOf(value)]));
}

/** The spans and log records in an export, or in any level of one. A large export is read a level at a time. */
export function signalsIn(record: JsonObject): JsonObject[] | undefined {
  if (record.resourceMetrics) return [];
  const level =
    record.resourceSpans ??
    record.resourceLogs ??
    record.scopeSpans ??
    record.scopeLogs ??
    (record.scope && (record.spans ?? record.logRecords));
  if (Array.isArray(level))
    return objectsIn(level).flatMap((part) => signalsIn(part) ?? objectsIn(part.spans ?? part.logRecords));
  const { context, attributes } = record;
  const span = record.spanId ?? record.span_id ?? (isObject(context) ? context.span_id : undefined);
  // Any line of a log may have a span's id, so that alone does not make it a span.
  const isSignal =
    (record.startTimeUnixNano ?? record.timeUnixNano) !== undefined ||
    (isObject(attributes) && attributes['gen_ai.operation.name'] !== undefined) ||
    (span !== undefined && attributes !== undefined && (record.name ?? record.eventName) !== undefined);
  return isSignal ? [record] : undefined;
}
