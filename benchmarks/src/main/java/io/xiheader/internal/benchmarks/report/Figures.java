// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.benchmarks.report;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** What was measured: for each name, one value per round. A name ends in its unit. */
public final class Figures {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, List<Double>> rounds = new LinkedHashMap<>();

    public void add(String name, double value) {
        rounds.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
    }

    public Set<String> names() {
        return rounds.keySet();
    }

    public Spread of(String name) {
        return Spread.of(values(name));
    }

    /** Ratios are taken within a round, so that a slow spell of the machine hits both sides. */
    public Spread ratio(String numerator, String denominator) {
        List<Double> above = values(numerator);
        List<Double> below = values(denominator);
        return Spread.of(IntStream.range(0, above.size())
                .mapToObj(i -> above.get(i) / below.get(i))
                .toList());
    }

    public void save(Path file) throws IOException {
        JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), rounds);
    }

    public void load(Path file) throws IOException {
        rounds.putAll(JSON.readValue(file.toFile(), new TypeReference<Map<String, List<Double>>>() {}));
    }

    private List<Double> values(String name) {
        return Objects.requireNonNull(rounds.get(name), name);
    }
}
