// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.rules;

import io.xiheader.internal.cli.options.CamelSettings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which rules are asked about saved messages, and how those messages would have come in. */
final class ExplainOptions {
    @Option(names = "--rules", paramLabel = "F", required = true, description = "The rules file.")
    Path rules;

    @Option(
            names = "--sender",
            paramLabel = "NAME",
            description = "Read as this sender's source does, and not as the server.")
    @Nullable
    String sender;

    @Option(names = "--interface", paramLabel = "NAME", description = "Chooses among several sources of that sender.")
    String interfaceName = "";

    @Mixin
    CamelSettings settings;
}
