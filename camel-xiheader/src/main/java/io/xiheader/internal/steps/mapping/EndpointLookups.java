// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.internal.arrival.SubExchange;
import io.xiheader.internal.engine.XiEngine;
import io.xiheader.internal.mapping.Lookups;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.message.Bodies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.camel.ExchangePattern;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** One run's look-ups. The endpoint for a channel is the mapping's parameter {@code lookup.CHANNEL}, or that property. */
final class EndpointLookups implements Lookups {
    private final XiEngine engine;
    private final Map<String, String> parameters;
    private @Nullable MappingException failure;

    EndpointLookups(XiEngine engine, Map<String, String> parameters) {
        this.engine = engine;
        this.parameters = parameters;
    }

    /** The last call that failed. Mappings often throw an exception of their own in its place, without a cause. */
    Optional<MappingException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public byte[] call(String channel, byte[] request) {
        return ask(channel, request, answer -> Bodies.asXml(answer).toBytes());
    }

    @Override
    public List<Map<String, Object>> query(String channel, String sql) {
        return ask(channel, sql, answer -> {
            if (!(answer.getBody() instanceof List<?> found) || !found.stream().allMatch(Map.class::isInstance)) {
                throw new IllegalStateException("The endpoint gave no list of rows, as jdbc: does");
            }
            List<Map<String, Object>> rows = new ArrayList<>();
            for (Object row : found) {
                // Databases differ in the letter case that they give a column's name.
                Map<String, Object> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                ((Map<?, ?>) row).forEach((name, value) -> columns.put(name.toString(), value));
                rows.add(columns);
            }
            return rows;
        });
    }

    private <T> T ask(String channel, Object request, IOFunction<Message, T> reading) {
        String uri = endpointOf(channel);
        Throwable cause;
        try (SubExchange call = new SubExchange(new DefaultExchange(engine.camelContext(), ExchangePattern.InOut))) {
            call.message().setBody(request);
            engine.template().send(uri, call.exchange());
            cause = call.failure().orElse(null);
            if (cause == null) {
                return reading.apply(call.message());
            }
        } catch (IOException | RuntimeException e) {
            cause = e;
        }
        failure = MappingException.retryable("The look-up through the channel " + channel + " failed", cause);
        throw failure;
    }

    private String endpointOf(String channel) {
        String key = "lookup." + channel;
        // The name may come from a payload, and must not be read as a placeholder's syntax.
        return Optional.ofNullable(parameters.get(key))
                .or(() -> channel.matches("[\\w.-]+")
                        ? engine.camelContext().getPropertiesComponent().resolveProperty(key)
                        : Optional.empty())
                .orElseThrow(() -> new MappingException("The look-up channel " + channel
                        + " has no endpoint. Name one in the property or the mapping's parameter " + key));
    }
}
