/** Spring Boot auto-configuration. */
@NullMarked
package io.xiheader.starter;

import org.jspecify.annotations.NullMarked;
