// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.match;

import static io.xiheader.header.HeaderField.INTERFACE;
import static io.xiheader.header.HeaderField.SENDER_SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.HeaderField;
import io.xiheader.match.Conflict;
import io.xiheader.match.Match;
import io.xiheader.match.Matching;
import io.xiheader.match.ValuePattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The index against an oracle that knows nothing of patterns but the set of messages that each one matches. */
class MatchIndexTest {
    /** Patterns use a and b. The third letter stands for all other text; five letters hold two ends and a middle. */
    private static final List<String> VALUES = texts("abc", 5);

    private static final List<String> ENDS = texts("ab", 2);
    private static final Map<String, BitSet> MATCHED = new HashMap<>();

    private record Named(@Override String name, @Override Match match, BitSet senders, BitSet interfaces)
            implements Matching {
        boolean within(Named other) {
            return and(senders, other.senders).equals(senders)
                    && and(interfaces, other.interfaces).equals(interfaces);
        }

        boolean strictlyWithin(Named other) {
            return within(other) && !other.within(this);
        }

        boolean matches(String sender, String sent) {
            return senders.get(VALUES.indexOf(sender)) && interfaces.get(VALUES.indexOf(sent));
        }
    }

    @Test
    void conflictsAreJustThePairsThatShareAMessageWithNeitherInsideTheOther() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<Named> rules = IntStream.range(0, 2 + random.nextInt(60))
                    .mapToObj(i -> random(random, i))
                    .distinct()
                    .toList();
            List<Named> unique = List.copyOf(rules.stream()
                    .collect(Collectors.toMap(Named::match, rule -> rule, (a, b) -> a, LinkedHashMap::new))
                    .values());
            List<String> expected = new ArrayList<>();
            for (int j = 0; j < unique.size(); j++) {
                for (int i = 0; i < j; i++) {
                    if (conflict(unique.get(i), unique.get(j))) {
                        expected.add(unique.get(i).name() + " " + unique.get(j).name());
                    }
                }
            }

            List<Conflict> conflicts = new MatchIndex<>(unique).conflicts(false, Integer.MAX_VALUE);

            assertThat(conflicts.stream()
                            .map(c -> c.first().name() + " " + c.second().name())
                            .toList())
                    .isEqualTo(expected);
            for (Conflict conflict : conflicts) {
                String sender = conflict.example().getOrDefault(SENDER_SERVICE, "");
                String sent = conflict.example().getOrDefault(INTERFACE, "");
                assertThat(((Named) conflict.first()).matches(sender, sent)
                                && ((Named) conflict.second()).matches(sender, sent))
                        .as("the example of %s", conflict)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void inRulesWithoutConflictsTheBestIsInsideAllOthersThatMatchWhateverTheirOrder(boolean thirdRuleSettles) {
        Random random = new Random(2);
        for (int round = 0; round < 60; round++) {
            List<Named> rules = new ArrayList<>();
            for (int i = 0; i < 150; i++) {
                rules.add(random(random, i));
                if (!new MatchIndex<>(rules).conflicts(thirdRuleSettles, 1).isEmpty()) {
                    rules.remove(rules.size() - 1);
                }
            }
            Collections.shuffle(rules, random);
            MatchIndex<Named> index = new MatchIndex<>(rules);
            for (int i = 0; i < 200; i++) {
                String sender = VALUES.get(random.nextInt(1 + random.nextInt(VALUES.size())));
                String sent = VALUES.get(random.nextInt(1 + random.nextInt(VALUES.size())));
                Map<HeaderField, String> message = Map.of(SENDER_SERVICE, sender, INTERFACE, sent);
                List<Named> matching = rules.stream()
                        .filter(rule -> rule.matches(sender, sent))
                        .toList();
                Optional<Named> innermost = matching.stream()
                        .filter(rule -> matching.stream().allMatch(rule::within))
                        .findAny();

                assertThat(innermost.isEmpty()).isEqualTo(matching.isEmpty());
                assertThat(index.best(message::get)).isEqualTo(innermost);
                assertThat(new HashSet<>(index.all(message::get))).isEqualTo(new HashSet<>(matching));
                assertThat(index.all(message::get).stream().findFirst()).isEqualTo(innermost);
            }
        }
    }

    @Test
    void aThirdRuleSettlesAnOverlapOnlyIfItCoversAllOfIt() {
        List<Named> crossing = List.of(rule("1", "a", "*"), rule("2", "*", "b"), rule("3", "a", "b"));
        List<Named> ends = List.of(rule("1", "a*", "*"), rule("2", "*a", "*"), rule("3", "a*a", "*"));
        List<Named> whole =
                Stream.concat(ends.stream(), Stream.of(rule("4", "a", "*"))).toList();

        assertThat(new MatchIndex<>(crossing).conflicts(true, 9)).isEmpty();
        assertThat(new MatchIndex<>(crossing).conflicts(false, 9)).hasSize(1);
        assertThat(new MatchIndex<>(ends).conflicts(true, 9))
                .extracting(Conflict::example)
                .containsExactly(Map.of(SENDER_SERVICE, "a"));
        assertThat(new MatchIndex<>(whole).conflicts(true, 9)).isEmpty();
    }

    @Test
    void anOverlapThatFallsApartInTwoFieldsNeedsARuleForEachPiece() {
        List<Named> rules = List.of(
                rule("starts", "a*", "b*"),
                rule("ends", "*a", "*b"),
                rule("1", "a*a", "b*b"),
                rule("2", "a", "b*b"),
                rule("3", "a*a", "b"),
                rule("4", "a", "b"));

        assertThat(new MatchIndex<>(rules).conflicts(true, 9)).isEmpty();
        for (Named piece : rules.subList(2, rules.size())) {
            List<Named> others =
                    rules.stream().filter(rule -> !rule.equals(piece)).toList();
            assertThat(new MatchIndex<>(others).conflicts(true, 9))
                    .extracting(Conflict::overlap)
                    .containsExactly(piece.match());
        }
    }

    @Test
    void noMatchIsMoreSpecificThanItself() {
        assertThat(Match.of(INTERFACE, "a*").isMoreSpecificThan(Match.of(INTERFACE, "a*")))
                .isFalse();
    }

    @Test
    void aPatternForAnIdMayStartWithItsAsteriskAndHaveAnyLetterCase() {
        ValuePattern pattern = Match.of(HeaderField.MESSAGE_ID, "*ABCD").pattern(HeaderField.MESSAGE_ID);

        assertThat(pattern.matches(Match.comparable(HeaderField.MESSAGE_ID, "0A1B2C3D00004000800000000000AbCd")))
                .isTrue();
    }

    @Test
    void rulesWithTheSameMatchConflict() {
        assertThat(new MatchIndex<>(List.of(rule("1", "*", "*"), rule("2", "*", "*"))).conflicts(true, 9))
                .hasSize(1);
        assertThat(new MatchIndex<>(List.of(rule("1", "a*", ""), rule("2", "a*", ""))).conflicts(true, 9))
                .hasSize(1);
    }

    @Test
    void likeAgreesWithARegularExpression() {
        for (String pattern : texts("ab*+", 4)) {
            Like like = new Like(pattern);
            Pattern expression =
                    Pattern.compile(pattern.replace("*", "_").replace('+', '.').replace("_", ".*"));
            assertThat(VALUES.stream().filter(like::matches).toList())
                    .as(pattern)
                    .isEqualTo(VALUES.stream()
                            .filter(expression.asMatchPredicate())
                            .toList());
        }
        assertThat(new Like("a+b").matches("a\uD83D\uDE00b")).isTrue();
    }

    private static boolean conflict(Named a, Named b) {
        return a.senders().intersects(b.senders())
                && a.interfaces().intersects(b.interfaces())
                && !a.strictlyWithin(b)
                && !b.strictlyWithin(a);
    }

    private static Named random(Random random, int number) {
        Supplier<String> end = () -> ENDS.get(random.nextInt(ENDS.size()));
        Supplier<String> pattern = () -> switch (random.nextInt(6)) {
            case 0 -> "*";
            case 1 -> end.get() + "*";
            case 2 -> "*" + end.get();
            case 3 -> end.get() + "*" + end.get();
            default -> end.get() + end.get();
        };
        return rule("r" + number, pattern.get(), pattern.get());
    }

    private static Named rule(String name, String sender, String sent) {
        return new Named(name, Match.of(SENDER_SERVICE, sender).and(INTERFACE, sent), matched(sender), matched(sent));
    }

    private static BitSet matched(String pattern) {
        return MATCHED.computeIfAbsent(pattern, absent -> {
            Predicate<String> matches =
                    Pattern.compile(pattern.replace("*", ".*")).asMatchPredicate();
            BitSet values = new BitSet();
            IntStream.range(0, VALUES.size())
                    .filter(i -> matches.test(VALUES.get(i)))
                    .forEach(values::set);
            return values;
        });
    }

    private static BitSet and(BitSet one, BitSet other) {
        BitSet both = (BitSet) one.clone();
        both.and(other);
        return both;
    }

    private static List<String> texts(String letters, int maxLength) {
        List<String> all = new ArrayList<>(List.of(""));
        for (int i = 0; all.get(i).length() < maxLength; i++) {
            for (int letter = 0; letter < letters.length(); letter++) {
                all.add(all.get(i) + letters.charAt(letter));
            }
        }
        return all;
    }
}
