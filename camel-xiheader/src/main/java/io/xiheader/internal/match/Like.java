// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.match;

import org.jspecify.annotations.Nullable;

/**
 * PI's "contains pattern": {@code *} is any text, {@code +} is one character, and the whole value must match. A value
 * can be given in pieces, and is never looked at twice.
 */
public final class Like {
    private final String text;
    private final int[] pattern;

    public Like(String text) {
        this.text = text;
        this.pattern = text.replaceAll("\\*+", "*").codePoints().toArray();
    }

    public boolean matches(String value) {
        Run run = start();
        run.feed(value.toCharArray(), 0, value.length());
        return run.matched();
    }

    public Run start() {
        return new Run();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Like that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    /** One value on its way through the pattern. */
    public final class Run {
        // reached[i]: the text so far matches the first i symbols of the pattern
        private final boolean[] reached = new boolean[pattern.length + 1];
        private int furthest;
        private char highSurrogate;

        private Run() {
            reach(0);
        }

        public void feed(char[] chars, int start, int length) {
            for (int i = start; i < start + length && furthest >= 0; i++) {
                char c = chars[i];
                if (Character.isHighSurrogate(c)) {
                    highSurrogate = c;
                } else {
                    step(Character.isLowSurrogate(c) ? Character.toCodePoint(highSurrogate, c) : c);
                }
            }
        }

        public boolean matched() {
            return reached[pattern.length];
        }

        private void step(int character) {
            int from = furthest;
            furthest = -1;
            for (int i = from; i >= 0; i--) {
                if (reached[i]) {
                    reached[i] = false;
                    if (i < pattern.length && pattern[i] == '*') {
                        reach(i);
                    } else if (i < pattern.length && (pattern[i] == '+' || pattern[i] == character)) {
                        reach(i + 1);
                    }
                }
            }
        }

        private void reach(int position) {
            reached[position] = true;
            furthest = Math.max(furthest, position);
            if (position < pattern.length && pattern[position] == '*') {
                reach(position + 1);
            }
        }
    }
}
