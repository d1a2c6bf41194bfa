// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.store;

import picocli.CommandLine.Option;

/** What the commands share that change all messages that match. */
final class BulkOptions {
    @Option(names = "--all", description = "Without this, a message or a filter must be named.")
    boolean all;

    @Option(names = "--dry-run", description = "Change nothing; count the messages, and print them for --numbers.")
    boolean dryRun;
}
