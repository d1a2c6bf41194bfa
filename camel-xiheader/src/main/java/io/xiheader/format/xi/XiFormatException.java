// SPDX-License-Identifier: Apache-2.0
package io.xiheader.format.xi;

/** Data that is no acceptable XI message. The text names the place and the cause, and is safe to show to a sender. */
public final class XiFormatException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    /** What is wrong. */
    public enum Kind {
        /** Something else altogether, such as an HTML page or a plain SOAP call. */
        NOT_XI,
        /** Broken XML or MIME. */
        MALFORMED,
        /** The data ends before the message does. */
        TRUNCATED,
        /** The manifest names a document that is not there. */
        MISSING_PART,
        /** A header field is missing or doubled, or holds a value that it cannot have. */
        INVALID_HEADER,
        /** The envelope has a document type declaration. It is never resolved. */
        DOCTYPE,
        /** Past one of the limits of size, number or nesting. */
        TOO_LARGE,
        /** Several messages packaged as one. */
        BULK
    }

    private final Kind kind;

    public XiFormatException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public XiFormatException(Kind kind, String message, Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    public static XiFormatException bulk(String evidence) {
        return new XiFormatException(
                Kind.BULK,
                "This seems to be a package of several messages (" + evidence + "), which is not supported."
                        + " Switch message packaging off in the sender, and send the messages again");
    }

    public Kind kind() {
        return kind;
    }
}
