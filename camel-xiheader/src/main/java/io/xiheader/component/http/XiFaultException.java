// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.http;

import io.xiheader.component.exchange.XiException;
import io.xiheader.format.xi.Envelope;
import io.xiheader.format.xi.XiError;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The receiver answered with an error: a SOAP fault, a SystemError, or an acknowledgment with the status Error. */
public class XiFaultException extends XiException {
    private static final long serialVersionUID = 1L;
    private static final Pattern URL = Pattern.compile("\\b[a-zA-Z][\\w+.:-]{0,40}://[^\\s)]+");

    private final transient Envelope answer;
    private final int status;

    public XiFaultException(Prospect prospect, Envelope answer, int status) {
        this(prospect, answer, status, null);
    }

    public XiFaultException(Prospect prospect, Envelope answer, int status, @Nullable Throwable cause) {
        // The text may be passed on to our own sender, who must not learn the receiver's address.
        super(
                prospect,
                "The receiver answered " + URL.matcher(answer.failureSummary()).replaceAll("[URL]"),
                cause);
        this.answer = answer;
        this.status = status;
    }

    /** The Error block with its codes and whole texts; a fault of plain SOAP has none. */
    public @Nullable XiError error() {
        return answer.error();
    }

    public Envelope answer() {
        return answer;
    }

    /** The HTTP status, which may well be 200. */
    public int status() {
        return status;
    }
}
