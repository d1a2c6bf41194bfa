// SPDX-License-Identifier: Apache-2.0
package io.xiheader.benchmarks;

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
final class Figures {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, List<Double>> rounds = new LinkedHashMap<>();

    void add(String name, double value) {
        rounds.computeIfAbsent(name, key -> new ArrayList<>()).add(value);
    }

    Set<String> names() {
        return rounds.keySet();
    }

    Spread of(String name) {
        return Spread.of(values(name));
    }

    /** Ratios are taken within a round, so that a slow spell of the machine hits both sides. */
    Spread ratio(String numerator, String denominator) {
        List<Double> above = values(numerator);
        List<Double> below = values(denominator);
        return Spread.of(IntStream.range(0, above.size())
                .mapToObj(i -> above.get(i) / below.get(i))
                .toList());
    }

    void save(Path file) throws IOException {
        JSON.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), rounds);
    }

    void load(Path file) throws IOException {
        rounds.putAll(JSON.readValue(file.toFile(), new TypeReference<Map<String, List<Double>>>() {}));
    }

    private List<Double> values(String name) {
        return Objects.requireNonNull(rounds.get(name), name);
    }
}
