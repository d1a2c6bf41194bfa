// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.console.monitor;

import io.xiheader.internal.console.http.ApiException;
import io.xiheader.internal.console.http.ApiRequest;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.NumberRanges;
import io.xiheader.queue.Status;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads which messages are meant, from a query or from the body of a repair. */
final class FilterParser {
    static final List<String> KEYS = List.of(
            "number",
            "id",
            "sender",
            "receiver",
            "interface",
            "conversation",
            "queue",
            "status",
            "from",
            "until",
            "find",
            "queueId");

    private FilterParser() {}

    /** An empty value leaves its part open, as an empty field of a search form does. */
    static MessageFilter forSearch(Map<String, String> given) {
        Map<String, String> values = new HashMap<>();
        given.forEach((key, value) -> values.put(key, value.strip()));
        values.values().removeIf(String::isEmpty);
        String id = values.get("id");
        String statuses = values.get("status");
        return MessageFilter.builder()
                .number(values.containsKey("number") ? ApiRequest.number(values, "number", 0, Long.MAX_VALUE) : null)
                .idOrStart(id)
                .find(values.get("find"))
                .queueId(values.get("queueId"))
                .sender(values.get("sender"))
                .receiver(values.get("receiver"))
                .interfaceName(values.get("interface"))
                .conversation(values.get("conversation"))
                .queue(values.get("queue"))
                .statuses(Stream.ofNullable(statuses)
                        .flatMap(list -> Arrays.stream(list.split(",")))
                        .map(Status::parse)
                        .toArray(Status[]::new))
                .from(MessageFilter.parseTime("from", values.get("from")))
                .until(MessageFilter.parseTime("until", values.get("until")))
                .build();
    }

    /** Takes nothing that would select more than its author may have meant, such as a script's unset variable. */
    static MessageFilter forRepair(Map<?, ?> given) {
        Map<String, String> values = new HashMap<>();
        given.forEach((key, value) -> {
            if (!KEYS.contains(key) && !key.equals("all") && !key.equals("numbers")) {
                throw ApiException.badRequest(
                        "The key '" + key + "' is unknown; expected all, numbers, or some of " + KEYS);
            }
            if (value == null
                    || value instanceof Map
                    || value instanceof List
                    || value.toString().replace(",", "").isBlank()) {
                throw ApiException.badRequest("'" + key + "' needs a text that is not empty");
            }
            values.put(key.toString(), value.toString());
        });
        boolean all = "true".equals(values.remove("all"));
        MessageFilter filter = forSearch(values);
        String numbers = values.get("numbers");
        if (numbers != null) {
            return filter.withNumbers(NumberRanges.parse(numbers));
        }
        if (filter.idStart() != null && !values.getOrDefault("id", "").strip().endsWith("*")) {
            throw ApiException.badRequest("Give the whole id, or put * behind it to take all ids that start so");
        }
        if (filter.equals(MessageFilter.ALL) && !all) {
            throw ApiException.badRequest("Say which messages are meant, or send {\"all\": true}");
        }
        return filter;
    }
}
