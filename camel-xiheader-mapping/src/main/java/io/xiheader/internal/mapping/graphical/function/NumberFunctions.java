// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import io.xiheader.internal.mapping.graphical.queue.QueueRun;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arithmetic, in decimals. */
final class NumberFunctions {
    static final MathContext QUOTIENT = new MathContext(17, RoundingMode.HALF_EVEN);

    /** Keeps a value such as 1e999999999 from taking the heap. */
    private static final int MAX_DIGITS = 1000;

    private static final BigDecimal HALF = new BigDecimal("0.5");

    private NumberFunctions() {}

    static void addTo(FunctionTable table) {
        add(table, "add", 2, in -> in[0].add(in[1]));
        add(table, "sub subtract", 2, in -> in[0].subtract(in[1]));
        add(table, "mul multiply", 2, in -> in[0].multiply(in[1]));
        add(table, "div divide", 2, in -> divide(in[0], in[1]));
        add(table, "inv", 1, in -> divide(BigDecimal.ONE, in[0]));
        add(table, "neg", 1, in -> in[0].negate());
        add(table, "abs", 1, in -> in[0].abs());
        add(table, "sign", 1, in -> in[0].signum());
        add(table, "sqr", 1, in -> in[0].pow(2));
        add(table, "sqrt", 1, in -> in[0].sqrt(QUOTIENT));
        add(table, "power pow", 2, in -> power(in[0], in[1]));
        add(table, "max", 2, in -> in[0].max(in[1]));
        add(table, "min", 2, in -> in[0].min(in[1]));
        add(table, "ceil", 1, in -> in[0].setScale(0, RoundingMode.CEILING));
        add(table, "floor", 1, in -> in[0].setScale(0, RoundingMode.FLOOR));
        add(table, "equalsA", 2, in -> in[0].compareTo(in[1]) == 0);
        add(table, "greater", 2, in -> in[0].compareTo(in[1]) > 0);
        add(table, "less", 2, in -> in[0].compareTo(in[1]) < 0);
        table.configured("round", 1, settings -> onNumbers(settings, in -> round(in[0], settings.run())));
        table.configured("formatNumber", 1, settings -> {
            DecimalFormat format = format(settings);
            return onNumbers(settings, in -> format.format(in[0]));
        });
    }

    private static void add(FunctionTable table, String names, int arity, Function<BigDecimal[], Object> function) {
        table.configured(names, arity, settings -> onNumbers(settings, function));
    }

    private static Function<String[], String> onNumbers(
            FunctionSettings settings, Function<BigDecimal[], Object> function) {
        return values -> {
            BigDecimal[] numbers = new BigDecimal[values.length];
            for (int i = 0; i < numbers.length; i++) {
                BigDecimal number = parse(values[i], settings.run());
                if (number == null) {
                    return Entries.SUPPRESS;
                }
                numbers[i] = number;
            }
            try {
                Object result = function.apply(numbers);
                return result instanceof BigDecimal number ? text(number) : result.toString();
            } catch (ArithmeticException | NumberFormatException e) {
                throw new QueueFailure(
                        "there is no result for "
                                + Stream.of(values).map(Entries::shown).collect(Collectors.joining(" and ")),
                        e);
            }
        };
    }

    /** Null for an empty value that is read as SUPPRESS. */
    static @Nullable BigDecimal parse(String value, QueueRun run) {
        String text = value.trim();
        if (text.isEmpty()) {
            return run.reads(OpenCase.EMPTY_NUMBER, "zero", "a value is empty") ? BigDecimal.ZERO : null;
        }
        try {
            BigDecimal number = text.length() > MAX_DIGITS ? null : new BigDecimal(text);
            if (number == null || number.scale() > MAX_DIGITS || number.scale() < -MAX_DIGITS) {
                throw new QueueFailure(Entries.shown(value) + " has more than " + MAX_DIGITS + " digits");
            }
            return number;
        } catch (NumberFormatException e) {
            throw new QueueFailure(Entries.shown(value) + " is no number", e);
        }
    }

    static String text(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    private static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new QueueFailure("it divides by zero");
        }
        return dividend.divide(divisor, QUOTIENT);
    }

    private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        double digits = (base.precision() + Math.abs(base.scale())) * Math.abs(exponent.doubleValue());
        if (exponent.stripTrailingZeros().scale() > 0 || digits > MAX_DIGITS) {
            return BigDecimal.valueOf(Math.pow(base.doubleValue(), exponent.doubleValue()));
        }
        BigDecimal product = base.pow(Math.abs(exponent.intValue()));
        return exponent.signum() < 0 ? divide(BigDecimal.ONE, product) : product;
    }

    private static BigDecimal round(BigDecimal number, QueueRun run) {
        BigDecimal up = number.add(HALF).setScale(0, RoundingMode.FLOOR);
        BigDecimal away = number.setScale(0, RoundingMode.HALF_UP);
        return up.compareTo(away) == 0
                        || run.reads(OpenCase.NEGATIVE_HALF, "up", number + " lies halfway between two integers")
                ? up
                : away;
    }

    private static DecimalFormat format(FunctionSettings settings) {
        DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.US);
        String separator = settings.text("separator");
        if (!separator.isEmpty()) {
            symbols.setDecimalSeparator(separator.charAt(0));
            symbols.setGroupingSeparator(separator.charAt(0) == ',' ? '.' : ',');
        }
        try {
            return new DecimalFormat(settings.text("nformat"), symbols);
        } catch (IllegalArgumentException e) {
            throw new QueueFailure(Entries.shown(settings.text("nformat")) + " is no number format", e);
        }
    }
}
