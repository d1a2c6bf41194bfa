// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.content.Content;
import io.xiheader.header.Address;
import io.xiheader.internal.cli.io.BadInputException;
import io.xiheader.internal.cli.io.InputFiles;
import io.xiheader.internal.cli.io.Terminal;
import io.xiheader.internal.content.Spool;
import io.xiheader.internal.content.SpooledOutput;
import io.xiheader.internal.conversion.ConversionException;
import io.xiheader.internal.conversion.TextToXml;
import io.xiheader.internal.conversion.XmlToText;
import io.xiheader.internal.importer.conversion.ChannelConversion;
import io.xiheader.internal.message.TextDocuments;
import io.xiheader.routing.Conversion;
import io.xiheader.routing.ConversionOption;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.SenderOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "convert",
        description =
                "Runs a content conversion on a file, and writes the result to standard output. A sender's makes XML of text, and a receiver's text of XML.",
        footer = "%nExample: xiheader convert --channel channel.xml orders.csv")
public final class ConvertCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = "--channel",
            paramLabel = "EXPORT",
            description = "A PI channel, as the Directory API or a cache dump has it.")
    @Nullable
    Path channel;

    @Option(names = "--name", paramLabel = "NAME", description = "Chooses among several channels in that export.")
    String name = "";

    @Option(names = "--rules", paramLabel = "F", description = "A rules file, with --sender or --receiver.")
    @Nullable
    Path rules;

    @Option(names = "--sender", paramLabel = "NAME", description = "Use this sender's conversion.")
    @Nullable
    String sender;

    @Option(names = "--receiver", paramLabel = "NAME", description = "Use this receiver's conversion.")
    @Nullable
    String receiver;

    @Option(
            names = "--interface",
            paramLabel = "NAME",
            description = "Chooses among several entries of that sender or receiver.")
    String interfaceName = "";

    @Parameters(paramLabel = "FILE", description = "The text or the XML document.")
    Path file;

    /** A conversion, with the name of the channel or interface that it is for. */
    private record Choice(String name, Conversion conversion, boolean reads) {}

    @Override
    public Integer call() throws IOException {
        Choice choice = choose();
        try (Spool spool = new Spool();
                InputStream in = InputFiles.open(file)) {
            Content input = spool.add(in);
            // Collected first, so that a bad line leaves no half result.
            Terminal.write(SpooledOutput.collect(spool, out -> convert(choice, input, out)));
        } catch (ConversionException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
        return 0;
    }

    private void convert(Choice choice, Content input, OutputStream out) throws IOException {
        Charset encoding = choice.conversion().option(ConversionOption.ENCODING).orElse(UTF_8);
        if (!choice.reads()) {
            XmlToText.write(choice.conversion(), input, out, encoding);
            return;
        }
        long count = 0;
        try (TextToXml documents = TextToXml.open(choice.conversion(), input, encoding)) {
            for (; documents.hasNext(); count++) {
                documents.writeNext(out);
            }
        }
        if (count > 1) {
            spec.commandLine()
                    .getErr()
                    .println("The file gives " + count + " messages. Each starts with its XML declaration.");
        }
    }

    private Choice choose() throws IOException {
        if (channel != null && rules == null && sender == null && receiver == null) {
            return ofChannel(channel);
        }
        String partner = sender == null ? receiver : sender;
        if (channel != null || rules == null || partner == null || (sender != null && receiver != null)) {
            throw new ParameterException(
                    spec.commandLine(), "Give --channel, or else --rules with --sender or --receiver");
        }
        return ofRules(InputFiles.rules(rules), Address.parse(partner).toString());
    }

    private Choice ofChannel(Path export) throws IOException {
        List<ChannelConversion> all = ChannelConversion.readAll(export);
        List<ChannelConversion> named = all.stream()
                .filter(each -> name.isEmpty() || each.channel().equals(name))
                .toList();
        if (named.size() != 1) {
            throw notOne(export + " has", "channel", "--name", all.stream().map(ChannelConversion::channel));
        }
        ChannelConversion found = named.get(0);
        List<String> todos = found.result().todos();
        Conversion conversion = found.result()
                .conversion()
                .orElseThrow(() -> new BadInputException(export + ": " + String.join("; ", todos)));
        todos.forEach(todo -> spec.commandLine().getErr().println("Warning: " + Terminal.line(todo)));
        return new Choice(found.channel(), conversion, found.sender());
    }

    private Choice ofRules(RuleSet set, String partner) {
        Stream<Choice> choices = sender != null
                ? set.senders().stream()
                        .filter(each -> each.toString().equals(partner))
                        .flatMap(each -> each.option(SenderOption.CONVERSION).stream()
                                .map(conversion -> new Choice(
                                        each.senderInterface().name(),
                                        TextDocuments.conversion(set, conversion, each.option(SenderOption.ENCODING)),
                                        true)))
                : set.receivers().stream()
                        .filter(each -> each.name().equals(partner))
                        .flatMap(each -> each.option(ReceiverOption.CONVERSION).stream()
                                .map(conversion -> new Choice(
                                        each.receiverInterface().name(),
                                        TextDocuments.conversion(set, conversion, each.option(ReceiverOption.ENCODING)),
                                        false)));
        List<Choice> all = choices.distinct().toList();
        // An entry without an interface serves all that have none of their own.
        return Stream.of(interfaceName, "")
                .flatMap(wanted -> all.stream().filter(each -> each.name().equals(wanted)))
                .findFirst()
                .or(() -> all.stream().findFirst().filter(only -> all.size() == 1 && interfaceName.isEmpty()))
                .orElseThrow(() -> notOne(
                        rules + " gives " + partner,
                        "entry",
                        "--interface",
                        all.stream().map(Choice::name)));
    }

    private static BadInputException notOne(String owner, String what, String option, Stream<String> names) {
        String known = names.collect(Collectors.joining(", "));
        return new BadInputException(
                known.isEmpty()
                        ? owner + " no " + what + " with a content conversion"
                        : owner + " content conversions for " + known + "; choose one with " + option);
    }
}
