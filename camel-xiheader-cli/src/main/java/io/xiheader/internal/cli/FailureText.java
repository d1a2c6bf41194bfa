// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli;

import io.xiheader.internal.text.Causes;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.camel.util.URISupport;

/** Says in one sentence what went wrong, where a library would print a chain of wrappers. */
final class FailureText {
    private FailureText() {}

    static String describe(Throwable failure) {
        Throwable shown =
                Causes.of(failure).filter(FailureText::isOurs).findFirst().orElseGet(() -> Causes.innermost(failure));
        if (shown instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file";
        }
        if (shown instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        String text = Objects.toString(shown.getMessage(), shown.getClass().getSimpleName());
        return isOurs(shown) ? text : URISupport.sanitizeUri(text);
    }

    private static boolean isOurs(Throwable failure) {
        return failure.getClass().getName().startsWith("io.xiheader.");
    }
}
