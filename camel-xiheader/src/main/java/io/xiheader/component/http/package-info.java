/** The XI protocol over HTTP: server and client. */
@NullMarked
package io.xiheader.component.http;

import org.jspecify.annotations.NullMarked;
