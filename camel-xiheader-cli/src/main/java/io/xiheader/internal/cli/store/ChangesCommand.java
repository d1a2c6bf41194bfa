// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.internal.cli.options.StoreLocation;
import io.xiheader.queue.ChangeFilter;
import io.xiheader.queue.MessageFilter;
import io.xiheader.queue.QueueOperator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "changes", description = "Lists who changed what, and who read which payload, newest first.")
public final class ChangesCommand implements Callable<Integer> {

    @Spec
    CommandSpec spec;

    @Mixin
    StoreLocation store = new StoreLocation();

    @Option(names = "--user", paramLabel = "NAME", description = "As the list shows it.")
    @Nullable
    String user;

    @Option(
            names = "--action",
            paramLabel = "ACTION",
            description = "Such as cancel, 'read payload' or 'reload rules'.")
    @Nullable
    String action;

    @Option(names = "--text", paramLabel = "TEXT", description = "A part of the detail.")
    @Nullable
    String text;

    @Option(names = "--message", paramLabel = "NUMBER", description = "The entries about this message.")
    @Nullable
    Long message;

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description = "Made then or later: 2026-03-02 or 2026-03-02T08:00, in UTC unless it has an offset.")
    @Nullable
    String since;

    @Option(names = "--before", paramLabel = "TIME", description = "Made before then.")
    @Nullable
    String before;

    @Option(
            names = "--below",
            paramLabel = "NUMBER",
            description = "The next page: the number of the last entry listed.")
    long below = Long.MAX_VALUE;

    @Option(names = "--limit", paramLabel = "N", description = "The most to list (default: 50).")
    int limit = 50;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        if (limit < 1) {
            throw new ParameterException(spec.commandLine(), "--limit expects a number from 1");
        }
        ChangeFilter filter = new ChangeFilter(
                user,
                action,
                text,
                message,
                MessageFilter.parseTime("--since", since),
                MessageFilter.parseTime("--before", before));
        Listings listings = new Listings();
        try (QueueOperator operator = store.open()) {
            listings.add(
                    "changes",
                    "Changes",
                    "number time user action detail",
                    operator.changes(filter, below, limit),
                    each -> List.of(each.number(), each.time(), each.user(), each.action(), each.detail()));
        }
        listings.print(spec.commandLine().getOut(), json, "No entry matches.");
        return 0;
    }
}
