// SPDX-License-Identifier: Apache-2.0
package io.xiheader.cli.directory;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.BooleanSupplier;

/** One line that counts the objects read, and vanishes at the end. */
final class Progress implements Runnable, AutoCloseable {
    private static final int EVERY = 100;

    private final PrintWriter err;
    private final BooleanSupplier wanted;
    private boolean shown;
    private int objects;
    private int width;

    Progress(PrintWriter err, BooleanSupplier wanted) {
        this.err = err;
        this.wanted = wanted;
    }

    /** Java can tell this only of standard output, which here goes into a file. */
    static boolean errorsGoToTerminal() {
        try {
            ProcessBuilder test = new ProcessBuilder("/bin/sh", "-c", "test -t 2");
            return test.redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException noShell) {
            return false;
        }
    }

    @Override
    public void run() {
        if (++objects % EVERY == 0) {
            shown |= objects == EVERY && wanted.getAsBoolean();
            show("Reading: " + objects + " objects");
        }
    }

    void translating() {
        if (width > 0) {
            show("Translating " + objects + " objects");
        }
    }

    @Override
    public void close() {
        if (width > 0) {
            err.print("\r" + " ".repeat(width) + "\r");
        }
    }

    private void show(String text) {
        if (shown) {
            width = Math.max(width, text.length());
            err.print("\r" + text);
            err.flush();
        }
    }
}
