// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.format;

/** The values of the option {@code format}. */
public enum Format {
    /** Whichever form the message is in. A message in none of them is left as it is. For reading only. */
    auto,
    /** The XI protocol's envelope and MIME parts. */
    xi,
    /** The queue adapter's header block, in front of the payload. */
    hdr,
    /** JMS headers and properties. */
    jms,
    /** A plain SOAP envelope around the payload. */
    soap,
    /** JSON, which is XML inside the route. */
    json,
    /** IDoc-XML, whose control record stands for the header. */
    idoc,
    /** The payload as it is. */
    payload
}
