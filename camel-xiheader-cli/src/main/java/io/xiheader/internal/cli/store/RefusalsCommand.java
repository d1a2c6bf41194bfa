// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import io.xiheader.header.HeaderField;
import io.xiheader.internal.cli.options.StoreLocation;
import io.xiheader.queue.JournalEntry;
import io.xiheader.queue.MessageSummary;
import io.xiheader.queue.QueueOperator;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "refusals",
        description = "Lists refused messages, and the counts of wrong passwords and ignored messages.")
public final class RefusalsCommand implements Callable<Integer> {

    @Spec
    CommandSpec spec;

    @Mixin
    StoreLocation store = new StoreLocation();

    @Mixin
    MessageSelection selection = new MessageSelection();

    @Option(names = "--limit", paramLabel = "N", description = "The most messages to list (default: 50).")
    int limit = 50;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        if (limit < 1) {
            throw new ParameterException(spec.commandLine(), "--limit expects a number from 1");
        }
        Listings listings = new Listings();
        try (QueueOperator operator = store.open()) {
            listings.add(
                    "refusals",
                    "Refused messages",
                    "number time sender interface id login address file error",
                    operator.refusals(selection.filter(), Long.MAX_VALUE, limit),
                    RefusalsCommand::row);
            listings.add(
                    "wrongLogins",
                    "Wrong passwords; a name that is no login is left out",
                    "at login address count first latest",
                    operator.wrongLogins(),
                    each -> List.of(
                            each.console() ? "console" : "server",
                            each.login(),
                            each.address(),
                            each.count(),
                            each.first(),
                            each.latest()));
            listings.add(
                    "ignored",
                    "Ignored by the rules",
                    "sender interface count first latest",
                    operator.ignoredMessages(),
                    each -> List.of(each.sender(), each.interfaceName(), each.count(), each.first(), each.latest()));
        }
        listings.print(spec.commandLine().getOut(), json, "Nothing was refused or ignored.");
        return 0;
    }

    private static List<?> row(JournalEntry entry) {
        MessageSummary message = entry.message();
        return List.of(
                message.number(),
                message.accepted(),
                message.header().sender().toString(),
                message.header().get(HeaderField.INTERFACE),
                message.header().get(HeaderField.MESSAGE_ID),
                entry.origin().login(),
                entry.origin().address(),
                entry.origin().file(),
                message.error());
    }
}
