/** The XI message protocol's wire form: a SOAP envelope, with the documents as MIME parts. Plain Java. */
@NullMarked
package io.xiheader.format.xi;

import org.jspecify.annotations.NullMarked;
