// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical.function;

import io.xiheader.internal.mapping.graphical.queue.Entries;
import io.xiheader.internal.mapping.graphical.queue.OpenCase;
import io.xiheader.internal.mapping.graphical.queue.QueueFailure;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The functions on dates, with Java's patterns, in the JVM's time zone. */
@SuppressWarnings("JavaUtilDate") // PI's patterns and leniency are those of SimpleDateFormat
final class DateFunctions {
    private DateFunctions() {}

    static void addTo(FunctionTable table) {
        table.configured("currentDate", 0, settings -> {
            SimpleDateFormat format = format(settings, "oform");
            return in -> format.format(settings.run().shared(DateFunctions.class, Date.class, Date::new));
        });
        table.configured("TransformDate DateTrans", 1, settings -> {
            SimpleDateFormat from = format(settings, "iform");
            SimpleDateFormat to = format(settings, "oform");
            return in -> in[0].isBlank() ? ofEmpty(settings) : to.format(parse(from, in[0]));
        });
        addComparison(table, "DateBefore", order -> order < 0);
        addComparison(table, "DateAfter", order -> order > 0);
        addComparison(table, "CompareDates", Integer::signum);
    }

    private static void addComparison(FunctionTable table, String name, Function<Integer, Object> result) {
        table.configured(name, 2, settings -> {
            SimpleDateFormat first = format(settings, "iform");
            SimpleDateFormat second = format(settings, "oform");
            return in -> in[0].isBlank() || in[1].isBlank()
                    ? ofEmpty(settings)
                    : result.apply(parse(first, in[0]).compareTo(parse(second, in[1])))
                            .toString();
        });
    }

    private static String ofEmpty(FunctionSettings settings) {
        return settings.run().reads(OpenCase.EMPTY_DATE, "empty", "a date is empty") ? "" : Entries.SUPPRESS;
    }

    private static Date parse(SimpleDateFormat format, String text) {
        try {
            return format.parse(text);
        } catch (ParseException e) {
            throw new QueueFailure(Entries.shown(text) + " is no date of the form " + format.toPattern(), e);
        }
    }

    private static SimpleDateFormat format(FunctionSettings settings, String name) {
        Map<String, String> calendar = settings.entries("calend");
        try {
            SimpleDateFormat format = new SimpleDateFormat(settings.text(name), Locale.US);
            format.getCalendar().setFirstDayOfWeek(Integer.parseInt(calendar.getOrDefault("fd", "1")));
            format.getCalendar().setMinimalDaysInFirstWeek(Integer.parseInt(calendar.getOrDefault("md", "1")));
            format.setLenient(!"false".equals(calendar.get("le")));
            return format;
        } catch (IllegalArgumentException e) {
            throw new QueueFailure(Entries.shown(settings.text(name)) + " is no date format: " + e.getMessage(), e);
        }
    }
}
