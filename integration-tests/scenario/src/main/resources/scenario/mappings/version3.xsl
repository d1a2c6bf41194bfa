<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform" expand-text="yes">
  <xsl:template match="/Order"><Note>{string-join(Line/* ! lower-case(.), '+')}</Note></xsl:template>
</xsl:stylesheet>
